/** Internal, and free to change in any release: BERT-style encoders on ONNX Runtime. */
@NullMarked
package dev.graft.onnx;

import org.jspecify.annotations.NullMarked;
