package dev.graft.parse.graph;

import dev.graft.learn.neural.Dense;
import dev.graft.learn.neural.Parameter;
import dev.graft.learn.neural.Parameter.Use;
import dev.graft.network.BiLstm;
import dev.graft.store.SectionReader;
import dev.graft.store.SectionWriter;
import it.unimi.dsi.fastutil.longs.Long2IntMap;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Scores every head for every word (Dozat and Manning 2017), and labels an arc with a small MLP
 * over its two ends.
 *
 * @param asHead from a word's vector to its ReLU units as a head
 * @param asDependent the same as a dependent
 * @param query from the dependent's units to the vector that meets the head's, followed by a score
 *     for each {@link #distance}
 * @param ends from a word's vector to its two rows of the labeller's first layer, as a dependent
 *     and as a head
 * @param distances the labeller's row for each distance
 */
public record Biaffine(
    BiLstm context,
    Dense asHead,
    Dense asDependent,
    Dense query,
    Dense ends,
    Parameter distances,
    Parameter labels) {
  static final int DISTANCES = 16;

  public static Biaffine random(
      BiLstm context, int arcUnits, int labelUnits, int labels, SplittableRandom random) {
    int inputs = context.outputs();
    return new Biaffine(
        context,
        Dense.random(inputs, arcUnits, random),
        Dense.random(inputs, arcUnits, random),
        Dense.zeros(arcUnits, arcUnits + DISTANCES),
        Dense.random(inputs, 2 * labelUnits, random),
        Parameter.zeros(Use.ROWS, DISTANCES, labelUnits),
        Parameter.random(Use.CLASSES, labels, labelUnits, 0.1, random));
  }

  /** 0 for the root, else a class of the signed distance: 1, 2, 3, 4 to 7, 8 to 15, and so on. */
  static int distance(int dependent, int head) {
    if (head == 0) {
      return 0;
    }
    int gap = Math.abs(head - dependent);
    int size = gap < 4 ? gap : Math.min(7, 33 - Integer.numberOfLeadingZeros(gap));
    return head < dependent ? size : DISTANCES / 2 + size;
  }

  /** A copy with room for new words, and for new labels, which start as their stand-ins. */
  Biaffine plus(Long2IntMap counts, int[] standIns) {
    return new Biaffine(
        context.plus(counts),
        asHead.copy(),
        asDependent.copy(),
        query.copy(),
        ends.copy(),
        distances.copy(),
        labels.grown(standIns.length, label -> standIns[label]));
  }

  public List<Parameter> parameters() {
    List<Parameter> all = new ArrayList<>(context.parameters());
    List.of(asHead, asDependent, query, ends).forEach(layer -> all.addAll(layer.parameters()));
    all.addAll(List.of(distances, labels));
    return all;
  }

  void write(SectionWriter out) {
    context.write(out);
    List.of(asHead, asDependent, query, ends).forEach(layer -> layer.write(out));
    distances.write(out);
    labels.write(out);
  }

  static Biaffine read(SectionReader in, int labels) {
    BiLstm context = BiLstm.read(in);
    Dense asHead = Dense.read(in, context.outputs());
    Dense asDependent = Dense.read(in, context.outputs());
    Dense query = Dense.read(in, asDependent.outputs());
    Dense ends = Dense.read(in, context.outputs());
    Parameter distances = Parameter.read(in, Use.ROWS, DISTANCES);
    in.require(
        asHead.outputs() == asDependent.outputs()
            && query.outputs() == asHead.outputs() + DISTANCES
            && ends.outputs() == 2 * distances.columns(),
        "the biaffine scorer's layers do not fit");
    return new Biaffine(
        context,
        asHead,
        asDependent,
        query,
        ends,
        distances,
        Parameter.read(in, Use.CLASSES, labels, distances.columns()));
  }
}
