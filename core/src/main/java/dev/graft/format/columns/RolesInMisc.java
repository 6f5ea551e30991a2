package dev.graft.format.columns;

import static dev.graft.text.Printable.quote;

import dev.graft.format.bytes.ByteSource;
import dev.graft.text.Column;
import dev.graft.text.Faults;
import dev.graft.text.Misc;
import dev.graft.text.Proposition;
import dev.graft.text.Proposition.Argument;
import dev.graft.text.Sentence;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Propositions in ten columns: {@code Roleset=deny.01} on a predicate, and {@code
 * Roles=3:ARG0,7:ARG1} on an argument of the predicates 3 and 7.
 */
final class RolesInMisc {
  private static final String ROLESET = "Roleset";
  private static final String ROLES = "Roles";

  /** The comment {@code # predicates = 0} tells an annotated sentence from an unannotated one. */
  private static final String PREDICATES = "predicates";

  private RolesInMisc() {}

  /** Moves the propositions into MISC. */
  static Sentence write(Sentence sentence) {
    if (!sentence.hasRoles()) {
      return sentence;
    }
    StringBuilder[] lists = new StringBuilder[sentence.size()];
    String[] misc = sentence.column(Column.MISC);
    for (int i = 0; i < misc.length; i++) {
      if (misc[i].length() > 1 && misc[i].contains("Role")) {
        misc[i] = Misc.without(Misc.without(misc[i], ROLESET), ROLES);
      }
    }
    for (Proposition proposition : sentence.propositions()) {
      int at = proposition.predicate() - 1;
      misc[at] = Misc.with(misc[at], ROLESET, escape(proposition.roleset()));
      addRoles(proposition, lists);
    }
    for (int i = 0; i < misc.length; i++) {
      misc[i] = lists[i] == null ? misc[i] : Misc.with(misc[i], ROLES, lists[i].toString());
    }
    Sentence.Builder builder = sentence.toBuilder().propositions(null).column(Column.MISC, misc);
    if (sentence.propositions().isEmpty()) {
      builder.comment(PREDICATES, "0");
    }
    return builder.build();
  }

  private static void addRoles(Proposition proposition, StringBuilder[] lists) {
    for (Argument argument : proposition.arguments()) {
      int at = argument.word() - 1;
      lists[at] = lists[at] == null ? new StringBuilder() : lists[at].append(',');
      lists[at].append(proposition.predicate()).append(':').append(escape(argument.role()));
    }
  }

  /** Adds {@code predicate:value} to the comma-separated list under a key. */
  static String addToList(String misc, String key, int predicate, String value) {
    String earlier = Misc.get(misc, key);
    return Misc.with(misc, key, (earlier == null ? "" : earlier + ",") + predicate + ":" + value);
  }

  /** Takes the propositions out of MISC, if it has any. */
  static Sentence read(Sentence sentence, Faults faults) {
    Map<Integer, List<Argument>> arguments = new TreeMap<>();
    for (int id = 1; id <= sentence.size(); id++) {
      if (Misc.get(sentence.get(Column.MISC, id), ROLESET) != null) {
        arguments.put(id, new ArrayList<>());
      }
    }
    if (arguments.isEmpty()) {
      return "0".equals(sentence.comment(PREDICATES))
          ? sentence.toBuilder().dropComment(PREDICATES).propositions(List.of()).build()
          : sentence;
    }
    String[] misc = sentence.column(Column.MISC);
    long values = 0;
    for (int id = 1; id <= misc.length; id++) {
      String roles = Misc.get(misc[id - 1], ROLES);
      if (roles != null) {
        values += roles.chars().filter(c -> c == ',').count();
        if (values > ByteSource.MAX_VALUES) {
          throw sentence.error(
              id, "the sentence has more than " + ByteSource.MAX_VALUES + " roles; split it");
        }
        readRoles(sentence, id, roles, arguments, faults);
      }
      misc[id - 1] = Misc.without(Misc.without(misc[id - 1], ROLES), ROLESET);
    }
    List<Proposition> propositions = new ArrayList<>();
    for (Map.Entry<Integer, List<Argument>> entry : arguments.entrySet()) {
      String roleset = Misc.get(sentence.get(Column.MISC, entry.getKey()), ROLESET);
      if (roleset == null || roleset.isEmpty() || roleset.equals(Sentence.BLANK)) {
        roleset = Proposition.UNKNOWN;
      }
      propositions.add(new Proposition(entry.getKey(), unescape(roleset), entry.getValue()));
    }
    return sentence.toBuilder()
        .dropComment(PREDICATES)
        .propositions(propositions)
        .column(Column.MISC, misc)
        .build();
  }

  private static void readRoles(
      Sentence sentence,
      int id,
      String roles,
      Map<Integer, List<Argument>> arguments,
      Faults faults) {
    for (String entry : roles.split(",", -1)) {
      int colon = entry.indexOf(':');
      List<Argument> list = arguments.get(ColumnReader.number(entry, 0, colon));
      if (list == null || colon + 1 == entry.length()) {
        faults.report(
            sentence.error(
                id,
                quote(entry) + " in Roles must be the id of a word with a Roleset, : and a role"));
      } else if (!list.isEmpty() && list.get(list.size() - 1).word() == id) {
        faults.report(
            sentence.error(id, quote(entry) + " in Roles names a predicate twice; keep one role"));
      } else if (!entry.substring(colon + 1).equals(Sentence.BLANK)) {
        list.add(new Argument(id, unescape(entry.substring(colon + 1))));
      }
    }
  }

  private static String escape(String label) {
    return label.replace("%", "%25").replace("|", "%7C").replace(",", "%2C");
  }

  private static String unescape(String label) {
    return label.replace("%2C", ",").replace("%7C", "|").replace("%25", "%");
  }
}
