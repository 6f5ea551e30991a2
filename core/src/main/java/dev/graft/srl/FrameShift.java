package dev.graft.srl;

import dev.graft.stage.Request;
import dev.graft.text.Proposition;
import dev.graft.text.Proposition.Argument;
import dev.graft.text.Roles;
import dev.graft.text.Sentence;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Tells from a few examples whether a corpus has frames of its own. A wrong tree makes a labeller
 * miss and invent arguments in any domain. But where it is sure of a roleset or of a numbered role,
 * only another convention often puts a different one in its place.
 */
final class FrameShift {
  private static final double SURE = 0.7;

  /** How often a sure choice is replaced under the labeller's own frames, and under others. */
  private static final double SAME_FRAMES = 0.08;

  private static final double OTHER_FRAMES = 0.33;

  /** The log likelihood ratios from which a domain is no longer near, and is far. */
  private static final double NEAR = 1;

  private static final double FAR = 4;

  private FrameShift() {}

  /** From 0 to 1. Each roleset, and each of its roles, counts once however often it occurs. */
  static double distance(RoleLabeller prior, List<Sentence> data) {
    Analyser analyser = new Analyser(prior, new Request(false, true, true));
    Map<String, List<Boolean>> replaced = new TreeMap<>();
    for (Sentence gold : data) {
      List<Proposition> found = analyser.annotate(gold, Roles.Spelling.LONG).propositions();
      for (int i = 0; i < found.size(); i++) {
        compare(gold.propositions().get(i), found.get(i), replaced);
      }
    }
    double ratio = 0;
    for (List<Boolean> outcomes : replaced.values()) {
      for (boolean other : outcomes) {
        double odds = other ? OTHER_FRAMES / SAME_FRAMES : (1 - OTHER_FRAMES) / (1 - SAME_FRAMES);
        ratio += Math.log(odds) / outcomes.size();
      }
    }
    return Math.max(0, Math.min(1, (ratio - NEAR) / (FAR - NEAR)));
  }

  private static void compare(
      Proposition gold, Proposition found, Map<String, List<Boolean>> replaced) {
    if (!gold.roleset().equals(Proposition.UNKNOWN)
        && found.decisions().stream().allMatch(d -> d.word() != 0 || d.probability() > SURE)) {
      replaced
          .computeIfAbsent(found.roleset(), first -> new ArrayList<>())
          .add(!found.roleset().equals(gold.roleset()));
    }
    for (Argument argument : found.arguments()) {
      String role = Roles.canonical(argument.role());
      String truth = Roles.canonical(Gold.role(gold, argument.word()));
      if (argument.confidence() > SURE && Roles.isCore(role) && Roles.isCore(truth)) {
        replaced
            .computeIfAbsent(found.roleset() + " " + role, first -> new ArrayList<>())
            .add(!role.equals(truth));
      }
    }
  }
}
