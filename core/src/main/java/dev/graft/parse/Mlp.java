package dev.graft.parse;

import dev.graft.learn.neural.Dense;
import dev.graft.learn.neural.Parameter;
import dev.graft.learn.neural.Parameter.Use;
import dev.graft.stage.Training;
import dev.graft.store.SectionReader;
import dev.graft.store.SectionWriter;
import dev.graft.text.Sentence;
import it.unimi.dsi.fastutil.longs.Long2IntMap;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/**
 * The multi-layer perceptron: one layer of ReLU units over the vectors of a few words in the
 * configuration, and over its {@link StateFeatures}.
 *
 * <p>The first layer is never multiplied out for a configuration. Each word's share for each slot
 * that it may stand in is precomputed, and each feature has a row, so a step only sums rows.
 *
 * @param slots from a word's vector to its rows of the first layer, one for each slot
 * @param features the first layer's row for each state feature
 * @param moves the output layer for moves
 * @param left the output layer for the label of a left arc
 * @param right the same for a right arc
 */
record Mlp(
    Encoder encoder,
    Dense slots,
    Parameter features,
    Parameter moves,
    Parameter left,
    Parameter right)
    implements Classifier {

  static final String KIND = "mlp";

  static Mlp random(Encoder encoder, int units, int labels, SplittableRandom random) {
    return new Mlp(
        encoder,
        Dense.random(encoder.outputs(), StateFeatures.SLOTS * units, random),
        Parameter.random(Use.ROWS, StateFeatures.count(labels), units, 0.02, random),
        Parameter.random(Use.CLASSES, Move.COUNT, units, 0.1, random),
        Parameter.random(Use.CLASSES, labels, units, 0.1, random),
        Parameter.random(Use.CLASSES, labels, units, 0.1, random));
  }

  /** A copy with room for new words, and for new labels, which start as their stand-ins. */
  Mlp plus(Long2IntMap counts, int[] standIns) {
    int labels = standIns.length;
    return new Mlp(
        encoder.plus(counts),
        slots.copy(),
        features.grown(StateFeatures.count(labels), row -> StateFeatures.relabelled(row, standIns)),
        moves.copy(),
        left.grown(labels, label -> standIns[label]),
        right.grown(labels, label -> standIns[label]));
  }

  Parameter labels(Move arc) {
    return arc.left ? left : right;
  }

  int units() {
    return moves.columns();
  }

  List<Parameter> parameters() {
    List<Parameter> all = new ArrayList<>(encoder.parameters());
    all.addAll(slots.parameters());
    all.addAll(List.of(features, moves, left, right));
    return all;
  }

  @Override
  public Scorer scorer() {
    return new MlpScorer(this, Noise.NONE);
  }

  @Override
  public TransitionParser adapt(
      Scheme scheme, List<Sentence> data, List<Sentence> dev, Training training) {
    return MlpTrainer.adapt(this, scheme, data, dev, training);
  }

  @Override
  public String describe() {
    return "MLP of " + units() + " units over a " + encoder.describe();
  }

  @Override
  public void write(SectionWriter out) {
    out.writeString(KIND);
    encoder.write(out);
    moves.write(out);
    left.write(out);
    right.write(out);
    features.write(out);
    slots.write(out);
  }

  static Mlp read(SectionReader in, int labels) {
    Encoder encoder = Encoder.read(in);
    Parameter moves = Parameter.read(in, Use.CLASSES, Move.COUNT);
    int units = moves.columns();
    Parameter left = Parameter.read(in, Use.CLASSES, labels, units);
    Parameter right = Parameter.read(in, Use.CLASSES, labels, units);
    Parameter features = Parameter.read(in, Use.ROWS, StateFeatures.count(labels), units);
    Dense slots = Dense.read(in, encoder.outputs());
    in.require(slots.outputs() == StateFeatures.SLOTS * units, "the MLP lacks a slot");
    return new Mlp(encoder, slots, features, moves, left, right);
  }
}
