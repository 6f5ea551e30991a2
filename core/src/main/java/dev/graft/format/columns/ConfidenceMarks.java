package dev.graft.format.columns;

import dev.graft.text.Column;
import dev.graft.text.Confidence;
import dev.graft.text.Marks;
import dev.graft.text.Misc;
import dev.graft.text.Proposition;
import dev.graft.text.Proposition.Argument;
import dev.graft.text.Sentence;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Confidence as CoNLL-U holds it, in comments and MISC. */
public final class ConfidenceMarks {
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
        if (!Float.isNaN(tree.arcs()[i])) {
          misc[i] = Misc.with(misc[i], Marks.ARC_CONFIDENCE, decimal(tree.arcs()[i]));
        }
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

  /** The reverse of {@link #write}, for formats with their own places for confidence. */
  public static Sentence read(Sentence sentence) {
    return readRoles(readTree(sentence));
  }

  private static Sentence readTree(Sentence sentence) {
    double[] measures = new double[Marks.TREE_CONFIDENCE.size()];
    for (int i = 0; i < measures.length; i++) {
      measures[i] = number(sentence.comment(Marks.TREE_CONFIDENCE.get(i)));
      if (Double.isNaN(measures[i]) || sentence.confidence() != null) {
        return sentence;
      }
    }
    float[] arcs = new float[sentence.size()];
    for (int id = 1; id <= arcs.length; id++) {
      arcs[id - 1] = (float) number(Misc.get(sentence.get(Column.MISC, id), Marks.ARC_CONFIDENCE));
    }
    Sentence.Builder builder = sentence.toBuilder().dropMisc(Marks.ARC_CONFIDENCE);
    for (String key : Marks.TREE_CONFIDENCE) {
      builder.dropComment(key);
    }
    return builder
        .confidence(new Confidence(measures[0], measures[1], measures[2], measures[3], arcs))
        .build();
  }

  private static Sentence readRoles(Sentence sentence) {
    boolean found = false;
    List<Proposition> propositions = new ArrayList<>();
    for (Proposition old : sentence.propositions()) {
      List<Argument> arguments = new ArrayList<>();
      for (Argument argument : old.arguments()) {
        float value = roleConfidence(sentence.get(Column.MISC, argument.word()), old.predicate());
        found |= !Float.isNaN(value);
        arguments.add(new Argument(argument.word(), argument.role(), value, argument.meaning()));
      }
      propositions.add(new Proposition(old.predicate(), old.roleset(), arguments, old.meaning()));
    }
    return found ? sentence.toBuilder().propositions(propositions).build() : sentence;
  }

  private static float roleConfidence(String misc, int predicate) {
    String list = Misc.get(misc, Marks.ROLE_CONFIDENCE);
    for (String entry : list == null ? new String[0] : list.split(",", -1)) {
      if (entry.startsWith(predicate + ":")) {
        return (float) number(entry.substring(entry.indexOf(':') + 1));
      }
    }
    return Float.NaN;
  }

  private static double number(@Nullable String text) {
    try {
      return text == null ? Double.NaN : Double.parseDouble(text);
    } catch (NumberFormatException e) {
      return Double.NaN;
    }
  }

  /** Four decimals in any locale; String.format would take longer than parsing. */
  public static String decimal(double value) {
    long scaled = Math.round(Math.abs(value) * SCALE);
    String fraction = Long.toString(SCALE + scaled % SCALE).substring(1);
    return (value < 0 && scaled > 0 ? "-" : "") + scaled / SCALE + "." + fraction;
  }
}
