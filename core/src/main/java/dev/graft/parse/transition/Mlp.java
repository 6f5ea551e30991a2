package dev.graft.parse.transition;

import dev.graft.learn.neural.Dense;
import dev.graft.learn.neural.Parameter;
import dev.graft.learn.neural.Parameter.Use;
import dev.graft.network.BiLstm;
import dev.graft.network.Noise;
import dev.graft.parse.Parser;
import dev.graft.parse.Scheme;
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
public record Mlp(
    BiLstm context,
    Dense slots,
    Parameter features,
    Parameter moves,
    Parameter left,
    Parameter right)
    implements Classifier {

  static final String KIND = "mlp";

  public static Mlp random(BiLstm context, int units, int labels, SplittableRandom random) {
    return new Mlp(
        context,
        Dense.random(context.outputs(), StateFeatures.SLOTS * units, random),
        Parameter.random(Use.ROWS, StateFeatures.count(labels), units, 0.02, random),
        Parameter.random(Use.CLASSES, Move.COUNT, units, 0.1, random),
        Parameter.random(Use.CLASSES, labels, units, 0.1, random),
        Parameter.random(Use.CLASSES, labels, units, 0.1, random));
  }

  /** A copy with room for new words, and for new labels, which start as their stand-ins. */
  Mlp plus(Long2IntMap counts, int[] standIns) {
    int labels = standIns.length;
    return new Mlp(
        context.plus(counts),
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

  public List<Parameter> parameters() {
    List<Parameter> all = new ArrayList<>(context.parameters());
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
      Parser prior, Scheme scheme, List<Sentence> data, List<Sentence> dev, Training training) {
    return MlpTrainer.adapt(this, prior, scheme, data, dev, training);
  }

  @Override
  public String describe() {
    return "MLP of " + units() + " units over a " + context.describe();
  }

  @Override
  public void write(SectionWriter out) {
    out.writeString(KIND);
    context.write(out);
    moves.write(out);
    left.write(out);
    right.write(out);
    features.write(out);
    slots.write(out);
  }

  static Mlp read(SectionReader in, int labels) {
    BiLstm context = BiLstm.read(in);
    Parameter moves = Parameter.read(in, Use.CLASSES, Move.COUNT);
    int units = moves.columns();
    Parameter left = Parameter.read(in, Use.CLASSES, labels, units);
    Parameter right = Parameter.read(in, Use.CLASSES, labels, units);
    Parameter features = Parameter.read(in, Use.ROWS, StateFeatures.count(labels), units);
    Dense slots = Dense.read(in, context.outputs());
    in.require(slots.outputs() == StateFeatures.SLOTS * units, "the MLP lacks a slot");
    return new Mlp(context, slots, features, moves, left, right);
  }
}
