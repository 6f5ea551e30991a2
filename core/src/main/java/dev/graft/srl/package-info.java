/** Internal, and free to change in any release: the role labeller. */
@NullMarked
package dev.graft.srl;

import org.jspecify.annotations.NullMarked;
