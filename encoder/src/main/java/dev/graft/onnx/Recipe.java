package dev.graft.onnx;

import java.util.Arrays;

/**
 * How vectors are taken from a transformer.
 *
 * @param depths the outputs used, in twelfths of the depth: of six layers, 4 is the output of the
 *     second, and 7 that of the fourth one's attention
 * @param mean whether a word is the mean of its pieces, or else its first piece
 * @param opens whether a sentence has its opening piece, such as {@code [CLS]}
 * @param closes whether a sentence has its closing piece, such as {@code [SEP]}
 */
public record Recipe(int[] depths, boolean mean, boolean opens, boolean closes) {
  static final Recipe STANDARD = new Recipe(new int[] {4, 8}, true, true, true);

  /** Part of an encoder's hash. Its version must change with any code that changes the vectors. */
  String id() {
    return "1 " + Arrays.toString(depths) + mean + opens + closes;
  }
}
