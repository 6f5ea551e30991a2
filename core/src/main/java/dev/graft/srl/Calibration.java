package dev.graft.srl;

import dev.graft.learn.Logistic;
import dev.graft.math.Softmax;
import dev.graft.stage.Request;
import dev.graft.store.SectionReader;
import dev.graft.store.SectionWriter;
import dev.graft.text.Proposition;
import dev.graft.text.Proposition.Decision;
import dev.graft.text.Roles;
import dev.graft.text.Sentence;
import java.util.ArrayList;
import java.util.List;

/**
 * Turns SVM scores into probabilities: a softmax, whose odds Platt's scaling then corrects with a
 * slope and an offset for each kind of decision.
 */
final class Calibration {
  private enum Kind {
    ROLE,
    NO_ROLE,
    SENSE
  }

  /** The scaling that suits web text. Fitting starts from it, and older models keep it. */
  static final Calibration USUAL = new Calibration(0.6f, (float) Math.log(1.5), 1, 0, 1, 0);

  /** The softmax as it is. */
  private static final Calibration NONE = new Calibration(1, 0, 1, 0, 1, 0);

  /** The doubt about a roleset that was made up for an unknown lemma. */
  static final Decision GUESSED_SENSE = new Decision(0, 0.5f, 0);

  private static final float ROLE_SHARPNESS = 5.5f;
  private static final float SENSE_SHARPNESS = 3;

  /** Where no role wins, the many labels' small shares add up to far more doubt than is due. */
  private static final float NO_ROLE_BONUS = 0.3f;

  /** How firmly a fit leans towards the scaling that it starts from. */
  private static final double PRECISION = 2;

  private static final double LEAST = 1e-7;

  private final float[] weights;

  private Calibration(float... weights) {
    this.weights = weights;
  }

  Decision role(int word, float[] scores, int chosen) {
    boolean none = chosen == Inventory.NO_ROLE;
    scores[chosen] += none ? NO_ROLE_BONUS : 0;
    return decide(word, scores, chosen, ROLE_SHARPNESS, none ? Kind.NO_ROLE : Kind.ROLE);
  }

  Decision sense(float[] scores, int chosen) {
    return decide(0, scores, chosen, SENSE_SHARPNESS, Kind.SENSE);
  }

  private Decision decide(int word, float[] scores, int chosen, float sharpness, Kind kind) {
    for (int i = 0; i < scores.length; i++) {
      scores[i] *= sharpness;
    }
    Softmax.apply(scores, scores.length);
    float raw = scores[chosen];
    float probability = Logistic.probability(weights, features(kind, raw));
    scores[chosen] = 0;
    double rivalShare = scores[Softmax.argmax(scores, scores.length)] / Math.max(LEAST, 1 - raw);
    return new Decision(word, probability, (float) ((1 - probability) * rivalShare));
  }

  private static float[] features(Kind kind, float raw) {
    float[] features = new float[2 * Kind.values().length];
    features[2 * kind.ordinal()] =
        (float) Math.log(Math.max(LEAST, raw) / Math.max(LEAST, 1 - raw));
    features[2 * kind.ordinal() + 1] = 1;
    return features;
  }

  /** The scaling that fits a labeller's errors on sentences that it has not learnt from. */
  Calibration fitted(RoleLabeller labeller, List<Sentence> heldOut) {
    Analyser analyser = new Analyser(labeller.with(NONE), new Request(false, true, true));
    List<Logistic.Point> points = new ArrayList<>();
    for (Sentence gold : heldOut) {
      List<Proposition> found = analyser.annotate(gold, Roles.Spelling.LONG).propositions();
      for (int i = 0; i < found.size(); i++) {
        observe(gold.propositions().get(i), found.get(i), points);
      }
    }
    return new Calibration(Logistic.fit(points, weights, PRECISION));
  }

  /**
   * The surest roles are not among the listed decisions, and it is there that a model may boast.
   */
  private static void observe(Proposition gold, Proposition found, List<Logistic.Point> points) {
    List<Decision> decisions = new ArrayList<>(found.decisions());
    decisions.removeIf(each -> !Gold.role(found, each.word()).equals(Sentence.BLANK));
    found.arguments().stream()
        .filter(each -> !Float.isNaN(each.confidence()))
        .forEach(each -> decisions.add(new Decision(each.word(), each.confidence(), 0)));
    for (Decision decision : decisions) {
      int word = decision.word();
      String truth = word == 0 ? gold.roleset() : Roles.canonical(Gold.role(gold, word));
      String own = word == 0 ? found.roleset() : Roles.canonical(Gold.role(found, word));
      Kind kind = word == 0 ? Kind.SENSE : own.equals(Sentence.BLANK) ? Kind.NO_ROLE : Kind.ROLE;
      if (!truth.equals(Proposition.UNKNOWN) && !decision.equals(GUESSED_SENSE)) {
        points.add(new Logistic.Point(features(kind, decision.probability()), truth.equals(own)));
      }
    }
  }

  void write(SectionWriter out) {
    out.writeFloats(weights);
  }

  static Calibration read(SectionReader in) {
    float[] weights = in.version() < 3 ? USUAL.weights : in.readFloats();
    in.require(weights.length == USUAL.weights.length, "its calibration has the wrong size");
    return new Calibration(weights);
  }
}
