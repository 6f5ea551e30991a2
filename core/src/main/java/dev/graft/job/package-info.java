/**
 * Internal, and free to change in any release: steps that the command line, the Java API, the
 * server and Spark share.
 */
@NullMarked
package dev.graft.job;

import org.jspecify.annotations.NullMarked;
