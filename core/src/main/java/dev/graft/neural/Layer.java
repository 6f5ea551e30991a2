package dev.graft.neural;

import dev.graft.store.SectionWriter;
import java.util.List;
import java.util.stream.Stream;

/** A part of a network. A head is one that reads nothing but the {@link Vectors} of a trunk. */
public interface Layer {
  /** Its weights, in the order in which it is read from a model file. */
  List<Matrix> matrices();

  default void write(SectionWriter out) {
    matrices().forEach(matrix -> matrix.write(out));
  }

  /** The weights of some layers, and then some more. */
  static List<Matrix> matrices(List<? extends Layer> layers, Matrix... more) {
    return Stream.concat(layers.stream().flatMap(each -> each.matrices().stream()), Stream.of(more))
        .toList();
  }
}
