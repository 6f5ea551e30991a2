package dev.graft.parse.transition;

import dev.graft.learn.Logistic;
import dev.graft.text.Confidence;
import java.util.Arrays;

/**
 * Gathers the probabilities of one parse's steps; those that had no alternative do not count.
 *
 * <p>A greedy parser is too sure of an arc that an earlier mistake has forced on it. So an arc's
 * probability is a logistic function of the doubts around it, fitted on held-out sentences.
 */
public final class ConfidenceTracker implements ParseLoop.Listener {
  /** The weights that leave an arc's own probability as it is. */
  static final float[] UNCALIBRATED = {0, 1, 0, 0, 0, 0, 0, 0};

  /** Softmax rounds hopeless choices to zero, and a given arc may be one. */
  private static final double FLOOR = 1e-6;

  private final int labels;

  /** The probability of a word's action, times that of not attaching it any earlier. */
  private final float[] own;

  private final float[] ofLabel;

  /** The product of the moves' probabilities while a word was in focus, or just below. */
  private final float[] inFocus;

  private final float[] below;

  /** The same for a word's head, until the arc was made. */
  private final float[] ofHead;

  private double logLikelihood;
  private double sum;
  private double lowest = 1;
  private double highest;
  private double margin = 1;
  private int steps;

  ConfidenceTracker(int size, int labels) {
    this.labels = labels;
    own = new float[size + 1];
    Arrays.fill(own, 1);
    ofLabel = own.clone();
    inFocus = own.clone();
    below = own.clone();
    ofHead = own.clone();
  }

  @Override
  public void step(ParseLoop.Step step) {
    Configuration state = step.state;
    float probability = step.moves[step.move.ordinal()];
    float runnerUp = runnerUp(step.moves, step.move.ordinal(), Move.COUNT);
    inFocus[state.stack(0)] *= probability;
    below[state.stack(1)] *= probability;
    int attached = Configuration.NONE;
    if (step.move != Move.SHIFT) {
      runnerUp = Math.max(runnerUp, probability * runnerUp(step.labels, step.label, labels));
      attached = state.dependent(step.move);
      ofLabel[attached] = step.labels[step.label];
      probability *= ofLabel[attached];
      own[attached] *= probability;
      int head = state.head(step.move);
      ofHead[attached] = inFocus[head] * below[head];
    }
    for (int i = 1; i < Move.COUNT; i++) {
      int word = state.dependent(Move.of(i));
      if (step.moves[i] > 0 && word != attached) {
        own[word] *= 1 - step.moves[i];
      }
    }
    logLikelihood += Math.log(Math.max(FLOOR, probability));
    margin = Math.min(margin, Math.max(0, probability - runnerUp));
    sum += probability;
    lowest = Math.min(lowest, probability);
    highest = Math.max(highest, probability);
    steps++;
  }

  double logLikelihood() {
    return logLikelihood;
  }

  /** What the calibration reads of a word's arc. Part of the model format. */
  float[] evidence(int word, int head) {
    return new float[] {
      1,
      logit(own[word]),
      logit(ofLabel[word]),
      logit(inFocus[word]),
      logit(below[word]),
      logit(ofHead[word]),
      head == 0 ? 0 : (float) Math.log(Math.abs(head - word)),
      (float) Math.log(1e-3 - logLikelihood / steps)
    };
  }

  Confidence result(int[] heads, float[] calibration) {
    float[] arcs = new float[heads.length];
    for (int i = 0; i < arcs.length; i++) {
      arcs[i] = Logistic.probability(calibration, evidence(i + 1, heads[i]));
    }
    return new Confidence(logLikelihood, sum / steps, lowest, highest, margin, arcs);
  }

  /** The highest of the first {@code n} probabilities but one. */
  public static float runnerUp(float[] probabilities, int chosen, int n) {
    float best = 0;
    for (int i = 0; i < n; i++) {
      best = i != chosen && probabilities[i] > best ? probabilities[i] : best;
    }
    return best;
  }

  public static float logit(float p) {
    return (float) Math.log((p + 1e-4) / (1 - p + 1e-4));
  }
}
