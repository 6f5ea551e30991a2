package dev.graft.srl;

import dev.graft.learn.Labels;
import dev.graft.learn.linear.Chain;
import dev.graft.stage.Recipe;
import dev.graft.store.SectionReader;
import dev.graft.store.SectionWriter;
import dev.graft.text.Column;
import dev.graft.text.Proposition;
import dev.graft.text.Roles;
import dev.graft.text.Sentence;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a role labeller knows besides its weights.
 *
 * @param roles in their canonical spelling, after {@link #NO_ROLE}
 * @param spelling how the training data spelt them
 * @param marksPredicates whether the training data had {@code V} on its predicates
 * @param predicateFilter the word classes that are not predicates
 * @param candidateFilter the kinds of candidate that are not arguments
 * @param clusters in the encoder profile
 * @param network where there is a shared trunk
 */
record Inventory(
    SenseLexicon lexicon,
    Labels roles,
    Roles.Spelling spelling,
    boolean marksPredicates,
    Filter predicateFilter,
    Filter candidateFilter,
    @Nullable Clusters clusters,
    @Nullable RoleNetwork network) {

  static final int NO_ROLE = 0;

  static final Inventory EMPTY =
      new Inventory(
          SenseLexicon.EMPTY,
          Labels.EMPTY.plus(List.of(Sentence.BLANK)),
          Roles.Spelling.LONG,
          false,
          Filter.NONE,
          Filter.NONE,
          null,
          null);

  /**
   * This inventory grown by more frames and data; with {@code otherRoles}, it has only the data's
   * roles.
   */
  Inventory plus(
      List<Frames.Frame> frames, List<Sentence> data, boolean otherRoles, Recipe recipe) {
    Filter.Counts predicates = new Filter.Counts();
    Filter.Counts arguments = new Filter.Counts();
    data.forEach(sentence -> count(sentence, predicates, arguments));
    boolean first = equals(EMPTY);
    return new Inventory(
        lexicon.plus(frames, data),
        (otherRoles ? EMPTY.roles : roles).plus(roleNames(data)),
        Objects.requireNonNullElse(Roles.spelling(data), spelling),
        marksPredicates || Gold.marksPredicates(data),
        first ? predicates.toFilter() : predicates.open(predicateFilter),
        first ? arguments.toFilter() : arguments.open(candidateFilter),
        first ? Clusters.learn(data, recipe.clusters()) : clusters,
        network);
  }

  /** The roles of some data, in their canonical spelling. */
  static List<String> roleNames(List<Sentence> data) {
    return data.stream()
        .flatMap(sentence -> sentence.propositions().stream())
        .flatMap(proposition -> proposition.arguments().stream())
        .map(Proposition.Argument::role)
        .distinct()
        .filter(role -> !role.equals(Proposition.UNKNOWN) && !role.equals(Roles.PREDICATE))
        .map(Roles::canonical)
        .toList();
  }

  /**
   * Whether most of the data's roles are from another set, which then takes the place of this one.
   */
  boolean isReplacedBy(List<Sentence> data) {
    return data.stream()
            .flatMap(sentence -> sentence.propositions().stream())
            .flatMap(proposition -> proposition.arguments().stream())
            .map(Proposition.Argument::role)
            .filter(role -> Roles.isScored(role) && !role.equals(Proposition.UNKNOWN))
            .mapToInt(
                role ->
                    roles.id(Roles.canonical(role)) < 0
                            && (Roles.spelling(role) == null || !isPropBank())
                        ? 1
                        : -1)
            .sum()
        > 0;
  }

  private boolean isPropBank() {
    return roles.names().stream().anyMatch(Roles::isCore);
  }

  private void count(Sentence sentence, Filter.Counts predicates, Filter.Counts arguments) {
    Words words = new Words(sentence, Set.of(), lexicon);
    int[] gold = Gold.predicates(sentence);
    for (int id = 1; id <= words.size; id++) {
      if (gold[id] != Chain.UNKNOWN) {
        predicates.add(words.pos[id], gold[id] == 1);
      }
    }
    Candidates candidates = new Candidates(words, Filter.NONE);
    for (Proposition proposition : sentence.propositions()) {
      if (proposition.arguments().isEmpty() || Gold.isUnchecked(proposition)) {
        continue;
      }
      candidates.collect(proposition.predicate());
      for (int i = 0; i < candidates.size(); i++) {
        String role = Gold.role(proposition, candidates.word(i));
        if (!role.equals(Proposition.UNKNOWN)) {
          arguments.add(candidates.coarseKind(i), !role.equals(Sentence.BLANK));
          arguments.add(candidates.fineKind(i), !role.equals(Sentence.BLANK));
        }
      }
    }
  }

  /** A sentence as the features see it, as if it lacked the hidden columns. */
  Words words(Sentence sentence, Set<Column> hidden) {
    Words words = new Words(sentence, hidden, lexicon);
    words.clusters = clusters == null ? null : clusters.of(sentence);
    words.reading = network == null ? null : network.read(sentence);
    return words;
  }

  Inventory with(SenseLexicon changed) {
    return new Inventory(
        changed,
        roles,
        spelling,
        marksPredicates,
        predicateFilter,
        candidateFilter,
        clusters,
        network);
  }

  Inventory with(Clusters changed) {
    return new Inventory(
        lexicon,
        roles,
        spelling,
        marksPredicates,
        predicateFilter,
        candidateFilter,
        changed,
        network);
  }

  Inventory with(RoleNetwork changed) {
    return new Inventory(
        lexicon,
        roles,
        spelling,
        marksPredicates,
        predicateFilter,
        candidateFilter,
        clusters,
        changed);
  }

  /** Whether a word is worth asking the predicate finder about. */
  boolean mayBePredicate(Words words, int id) {
    return !predicateFilter.blocks(words.pos[id]);
  }

  void write(SectionWriter out) {
    lexicon.write(out);
    roles.write(out);
    out.writeBoolean(spelling == Roles.Spelling.SHORT);
    out.writeBoolean(marksPredicates);
    predicateFilter.write(out);
    candidateFilter.write(out);
  }

  static Inventory read(SectionReader in) {
    return new Inventory(
        SenseLexicon.read(in),
        Labels.read(in),
        in.readBoolean() ? Roles.Spelling.SHORT : Roles.Spelling.LONG,
        in.readBoolean(),
        Filter.read(in),
        Filter.read(in),
        null,
        null);
  }
}
