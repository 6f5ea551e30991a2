/**
 * Internal, and free to change in any release: the linear classifiers and revisers of Attardi et
 * al. (2011).
 */
@NullMarked
package dev.graft.parse.desr;

import org.jspecify.annotations.NullMarked;
