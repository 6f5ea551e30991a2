/** Internal, and free to change in any release: the BiLSTM under the neural taggers and parsers. */
@NullMarked
package dev.graft.network;

import org.jspecify.annotations.NullMarked;
