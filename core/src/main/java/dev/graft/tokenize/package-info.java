/** Internal, and free to change in any release: the tokenizer. */
@NullMarked
package dev.graft.tokenize;

import org.jspecify.annotations.NullMarked;
