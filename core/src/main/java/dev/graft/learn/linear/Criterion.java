package dev.graft.learn.linear;

import dev.graft.math.Softmax;

/**
 * The loss of one choice among classes, of which several may be right: the log loss makes a maximum
 * entropy classifier, and the hinge loss a multiclass SVM (Crammer and Singer 2001).
 */
public enum Criterion {
  LOG {
    /** Slopes below this would only fill the model with weights too small to matter. */
    private static final float NEGLIGIBLE = 0.02f;

    @Override
    public double descend(float[] scores, boolean[] right, int classes, float unit) {
      float[] among = new float[classes];
      for (int i = 0; i < classes; i++) {
        scores[i] /= unit;
        among[i] = right[i] ? scores[i] : Float.NEGATIVE_INFINITY;
      }
      int top = Softmax.argmax(scores, classes);
      int best = Softmax.argmax(among, classes);
      double gap = scores[top] - among[best];
      Softmax.apply(scores, classes);
      Softmax.apply(among, classes);
      // Each log-sum is taken from its own top class, whose probability cannot round to zero.
      double loss = gap + Math.log(among[best] / scores[top]);
      for (int i = 0; i < classes; i++) {
        float slope = among[i] - scores[i];
        scores[i] = Math.abs(slope) < NEGLIGIBLE ? 0 : slope;
      }
      return unit * loss;
    }
  },

  HINGE {
    @Override
    public double descend(float[] scores, boolean[] right, int classes, float unit) {
      int best = -1;
      int rival = -1;
      for (int i = 0; i < classes; i++) {
        if (right[i] && (best < 0 || scores[i] > scores[best])) {
          best = i;
        } else if (!right[i] && (rival < 0 || scores[i] > scores[rival])) {
          rival = i;
        }
      }
      float loss = rival < 0 ? 0 : Math.max(0, unit + scores[rival] - scores[best]);
      for (int i = 0; i < classes; i++) {
        scores[i] = loss == 0 ? 0 : i == best ? 1 : i == rival ? -1 : 0;
      }
      return loss;
    }
  };

  /**
   * Returns the loss, and replaces the scores by the direction in which it falls.
   *
   * @param scores negative infinity for a class that is ruled out
   * @param right at least one of them has a finite score
   * @param unit the score that stands for the SVM's margin, or for one nat. With hundreds of
   *     features it has to be large, or single weights would be rounded away.
   */
  public abstract double descend(float[] scores, boolean[] right, int classes, float unit);
}
