package dev.graft.parse;

import dev.graft.text.Confidence;
import java.util.Arrays;

/** Gathers the probabilities of one parse's steps. Steps that had no alternative do not count. */
final class ConfidenceTracker implements ParseLoop.Listener {
  /** Softmax rounds hopeless choices to zero, and a given arc may be one. */
  private static final double FLOOR = 1e-9;

  private final float[] arcs;
private final int labels;
  private double logLikelihood;
  private double sum;
  private double lowest = 1;
  private double highest;
  private double margin = 1;
private int steps;

  ConfidenceTracker(int size, int labels) {
this.labels = labels;
    arcs = new float[size];
    Arrays.fill(arcs, 1);
  }

  /** An arc's probability is its action's, times that of not attaching its word any earlier. */
  @Override
  public void step(ParseLoop.Step step) {
    double probability = step.moves[step.move.ordinal()];
    int attached = Configuration.NONE;
    double runnerUp = runnerUp(step.moves, step.move.ordinal(), Move.COUNT);
if (step.move != Move.SHIFT) {
runnerUp = Math.max(runnerUp, probability * runnerUp(step.labels, step.label, labels));
      probability *= step.labels[step.label];
      attached = step.state.dependent(step.move);
      arcs[attached - 1] *= (float) probability;
    }
    for (int i = 1; i < Move.COUNT; i++) {
      int word = step.state.dependent(Move.of(i));
      if (step.moves[i] > 0 && word != attached) {
        arcs[word - 1] *= 1 - step.moves[i];
      }
    }
    logLikelihood += Math.log(Math.max(FLOOR, probability));
    margin = Math.min(margin, Math.max(0, probability - runnerUp));
sum += probability;
    lowest = Math.min(lowest, probability);
    highest = Math.max(highest, probability);
    steps++;
  }

  Confidence result() {
    return new Confidence(logLikelihood, sum / steps, lowest, highest, margin, arcs); }

  /** The highest of the first {@code n} probabilities but one. */
  static float runnerUp(float[] probabilities, int chosen, int n) {
    float best = 0;
    for (int i = 0; i < n; i++) {
      best = i != chosen && probabilities[i] > best ? probabilities[i] : best;
    }
    return best;
  }
}
