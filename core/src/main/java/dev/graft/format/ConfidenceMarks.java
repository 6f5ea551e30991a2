package dev.graft.format;

import dev.graft.text.Column;
import dev.graft.text.Confidence;
import dev.graft.text.Marks;
import dev.graft.text.Misc;
import dev.graft.text.Proposition;
import dev.graft.text.Proposition.Argument;
import dev.graft.text.Sentence;

/** Confidence as CoNLL-U holds it, in comments and MISC. */
final class ConfidenceMarks {
  private static final int SCALE = 10_000;

  private ConfidenceMarks() {}

  static boolean hasRoleConfidence(Sentence sentence) {
    for (Proposition proposition : sentence.propositions()) {
      for (Argument argument : proposition.arguments()) {
        if (!Float.isNaN(argument.confidence())) {
          return true;
        }
      }
    }
    return false;
  }

  /** Spells out the confidence of the tree and of the roles, if the sentence has any. */
  static Sentence write(Sentence sentence) {
    Confidence tree = sentence.confidence();
    boolean roles = hasRoleConfidence(sentence);
    if (tree == null && !roles) {
      return sentence;
    }
    Sentence.Builder builder = sentence.toBuilder();
    String[] misc = sentence.column(Column.MISC);
    if (tree != null) {
      double[] measures = {tree.logLikelihood(), tree.average(), tree.lowest(), tree.highest()};
      for (int i = 0; i < measures.length; i++) {
        builder.comment(Marks.TREE_CONFIDENCE.get(i), decimal(measures[i]));
      }
      for (int i = 0; i < misc.length; i++) {
        misc[i] = Misc.with(misc[i], Marks.ARC_CONFIDENCE, decimal(tree.arcs()[i]));
      }
    }
    for (int i = 0; roles && i < misc.length; i++) {
      misc[i] = Misc.without(misc[i], Marks.ROLE_CONFIDENCE);
    }
    for (Proposition proposition : sentence.propositions()) {
      for (Argument argument : proposition.arguments()) {
        if (!Float.isNaN(argument.confidence())) {
          int at = argument.word() - 1;
          String value = decimal(argument.confidence());
          misc[at] =
              RolesInMisc.addToList(
                  misc[at], Marks.ROLE_CONFIDENCE, proposition.predicate(), value);
        }
      }
    }
    return builder.column(Column.MISC, misc).build();
  }

  /** Four decimals in any locale; String.format would take longer than parsing. */
  static String decimal(double value) {
    long scaled = Math.round(Math.abs(value) * SCALE);
    String fraction = Long.toString(SCALE + scaled % SCALE).substring(1);
    return (value < 0 && scaled > 0 ? "-" : "") + scaled / SCALE + "." + fraction;
  }
}
