/** Internal, and free to change in any release: word vectors from a frozen, pretrained encoder. */
@NullMarked
package dev.graft.encode;

import org.jspecify.annotations.NullMarked;
