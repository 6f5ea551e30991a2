/**
 * Internal, and free to change in any release: the parse stage, which is the parser that a recipe
 * calls for.
 */
@NullMarked
package dev.graft.parse.profile;

import org.jspecify.annotations.NullMarked;
