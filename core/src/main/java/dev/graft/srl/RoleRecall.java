package dev.graft.srl;

import dev.graft.stage.Annotator;
import dev.graft.stage.Request;
import dev.graft.text.Column;
import dev.graft.text.GivenSpans;
import dev.graft.text.Marks;
import dev.graft.text.Proposition;
import dev.graft.text.Proposition.Argument;
import dev.graft.text.Roles;
import dev.graft.text.Sentence;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** How corrected propositions are remembered, and put in place of a labeller's. */
final class RoleRecall {
  private RoleRecall() {}

  /** The propositions that were decided, and {@link Gold#DENIED} on the words that have none. */
  static List<Sentence> labels(List<Sentence> corrected, RoleLabeller model) {
    Coverage coverage = new Coverage(corrected, model);
    boolean emptyMeansUnknown = Gold.emptyMeansUnknown(corrected);

    List<Sentence> all = new ArrayList<>();
    for (Sentence sentence : corrected) {
      int[] gold = Gold.predicates(sentence);

      String[] misc = new String[sentence.size()];
      Arrays.setAll(
          misc,
          i ->
              gold[i + 1] == 0 && coverage.isDecided(all.size(), i + 1)
                  ? Gold.DENIED
                  : Sentence.BLANK);
      Arrays.setAll(misc, i -> GivenSpans.copied(sentence.get(Column.MISC, i + 1), misc[i]));
      List<Proposition> decided = new ArrayList<>();
      for (Proposition each : sentence.propositions()) {
        List<Argument> arguments = new ArrayList<>();
        each.arguments().forEach(own -> arguments.add(new Argument(own.word(), own.role())));
        if (arguments.isEmpty() && !emptyMeansUnknown) {
          // An empty list would ask for all its roles.
          arguments.add(new Argument(each.predicate(), Proposition.UNKNOWN));
        }
        if (!Gold.isUnchecked(each)) {
          decided.add(new Proposition(each.predicate(), each.roleset(), arguments));
        }
      }
      all.add(Annotator.wordless(sentence).column(Column.MISC, misc).propositions(decided).build());
    }
    return all;
  }

  /** Whether a changed word is a predicate, and which, is the labeller's to say. */
  static Sentence recalled(Sentence annotated, Sentence labels, int changed, Request request) {
    SortedMap<Integer, Proposition> merged = new TreeMap<>();
    for (Proposition own : annotated.propositions()) {
      int id = own.predicate();
      if (id == changed || request.givenPredicates() || !Gold.isDenied(labels, id)) {
        merged.put(id, Analyser.blank(id));
      }
    }
    float sure = request.confidence() ? 1 : Float.NaN;
    for (Proposition kept : labels.propositions()) {
      int id = kept.predicate();
      if (id != changed && (!request.givenPredicates() || merged.containsKey(id))) {
        List<Argument> arguments =
            kept.arguments().stream()
                .map(
                    each ->
                        new Argument(
                            each.word(),
                            each.role(),
                            Roles.isScored(each.role()) ? sure : Float.NaN))
                .toList();
        merged.put(id, new Proposition(id, kept.roleset(), arguments));
      }
    }
    String[] misc =
        annotated.toBuilder().dropMisc(Marks.PREDICTED_SPAN).build().column(Column.MISC);
    Arrays.setAll(
        misc,
        i ->
            GivenSpans.copied(
                i + 1 == changed && merged.containsKey(changed)
                    ? Sentence.BLANK
                    : labels.get(Column.MISC, i + 1),
                misc[i]));
    return annotated.hasRoles()
        ? annotated.toBuilder()
            .column(Column.MISC, misc)
            .propositions(List.copyOf(merged.values()))
            .build()
        : annotated;
  }
}
