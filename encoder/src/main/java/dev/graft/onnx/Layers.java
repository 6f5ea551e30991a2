package dev.graft.onnx;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Which layers of a BERT make a word's vector: the means of two runs of them, side by side. */
enum Layers {
  /** Those of new models, chosen on dev data for roberta-base. */
  MEANS("weights 1 [3-6, 7-10]", 3, 7, 4),
  /** Those that stored models may have learnt from. */
  SINGLE("weights 1 [4, 8]", 4, 8, 1);

  /** Part of the encoder's hash. Any change to the vectors needs a new constant. */
  final String recipe;

  // In twelfths of the depth: where the two runs start, and how long each is.
  private final int lower;
  private final int upper;
  private final int length;

  Layers(String recipe, int lower, int upper, int length) {
    this.recipe = recipe;
    this.lower = lower;
    this.upper = upper;
    this.length = length;
  }

  /** The layers of each run, from 1, in an encoder of this depth. */
  List<List<Integer>> runs(int depth) {
    return Stream.of(lower, upper)
        .map(
            first ->
                IntStream.range(first, first + length)
                    .mapToObj(twelfths -> (twelfths * depth + 11) / 12)
                    .distinct()
                    .toList())
        .distinct()
        .toList();
  }
}
