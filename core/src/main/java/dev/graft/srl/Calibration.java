package dev.graft.srl;

import dev.graft.math.Softmax;
import dev.graft.text.Proposition.Decision;

/** Turns SVM scores into probabilities: a softmax at a sharpness fitted on held-out sentences. */
final class Calibration {
  /** The doubt about a roleset that was made up for an unknown lemma. */
  static final Decision GUESSED_SENSE = new Decision(0, 0.5f, 0);

  private static final float ROLES = 5.5f;
  private static final float SENSES = 3;

  /** Where no role wins, the many labels' small shares add up to far more doubt than is due. */
  private static final float NO_ROLE = 0.3f;

  /** Platt's scaling of the odds that a role is right. */
  private static final double ROLE_SLOPE = 0.6;

  private static final double ROLE_ODDS = 1.5;

  private Calibration() {}

  static Decision role(int word, float[] scores, int chosen) {
    if (chosen == Inventory.NO_ROLE) {
      scores[chosen] += NO_ROLE;
      return decide(word, scores, chosen, ROLES);
    }
    Decision raw = decide(word, scores, chosen, ROLES);
    double wrong = Math.max(1e-7, 1 - raw.probability());
    double odds = ROLE_ODDS * Math.pow(raw.probability() / wrong, ROLE_SLOPE);
    float probability = (float) (odds / (1 + odds));
    return new Decision(word, probability, (float) ((1 - probability) * raw.rival() / wrong));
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
