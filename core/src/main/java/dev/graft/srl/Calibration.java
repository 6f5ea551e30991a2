package dev.graft.srl;

import dev.graft.math.Softmax;
import dev.graft.text.Proposition.Decision;

/** Turns SVM scores into probabilities: a softmax at a sharpness fitted on held-out sentences. */
final class Calibration {
  /** The doubt about a roleset that was made up for an unknown lemma. */
  static final Decision GUESSED_SENSE = new Decision(0, 0.5f, 0);

  private static final float ROLES = 5.5f;
  private static final float SENSES = 3;

  private Calibration() {}

  static Decision role(int word, float[] scores, int chosen) {
    return decide(word, scores, chosen, ROLES);
  }

  static Decision sense(float[] scores, int chosen) {
    return decide(0, scores, chosen, SENSES);
  }

  private static Decision decide(int word, float[] scores, int chosen, float sharpness) {
    for (int i = 0; i < scores.length; i++) {
      scores[i] *= sharpness;
    }
    Softmax.apply(scores, scores.length);
    float probability = scores[chosen];
    scores[chosen] = 0;
    return new Decision(word, probability, scores[Softmax.argmax(scores, scores.length)]);
  }
}
