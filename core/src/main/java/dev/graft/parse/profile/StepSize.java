package dev.graft.parse.profile;

import static java.util.Objects.requireNonNull;

import dev.graft.text.Column;
import dev.graft.text.GivenSpans;
import dev.graft.text.Sentence;
import dev.graft.text.Trees;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;

/**
 * How much of what a parser learns from some corrections is worth keeping. In a near domain they
 * teach mostly their own accidents, and only a short step helps. A long one needs errors that are
 * systematic: more than the parser expected, and of kinds that recur.
 *
 * <p>The plain error rate cannot tell, as sentences are selected for their errors. So they are set
 * against the parser's own doubts, which are what the selection went by.
 */
final class StepSize {
  /**
   * The share of arcs on which a domain may differ from the source beyond the parser's doubts: not
   * at all, in a few conventions, or in many. And the odds of each. A title page may show far more,
   * but no domain does.
   */
  private static final double[] SHIFTS = {0, 0.05, 0.13};

  private static final double[] ODDS = {1, 0.1, 0.03};

  /** No parser is as sure as it may say. */
  private static final double SUREST = 0.995;

  /** Added to the errors, so that a few show nothing. */
  private static final double SMOOTHING = 5;

  /**
   * The recurrence that errors of no pattern show, as a weak parser's or a noisy annotator's, and
   * the further one from which the step may be whole.
   */
  private static final double BY_CHANCE = 0.08;

  private static final double SYSTEMATIC = 0.12;

  /**
   * The same for data with roles, since new conventions cost the labeller what it knew of trees.
   */
  private static final double SYSTEMATIC_FOR_ROLES = 0.3;

  /** A word's mean doubt in running text, at most, and in a selection. */
  private static final double USUAL_DOUBT = 0.2;

  private static final double SELECTED_DOUBT = 0.26;

  /** It also takes this many arcs in the new conventions, or it would keep mostly accidents. */
  private static final double ENOUGH = 35;

  /** In a near domain the step grows with the root of the words beyond a few, until it is whole. */
  private static final double FEW = 150;

  /** It takes as many words as the parser's vocabulary has entries, within these bounds. */
  private static final double LEAST_PLENTY = 6500;

  private static final double MOST_PLENTY = 26_000;

  /** In a narrow domain a few sentences cover much, and earn up to this step as soon as they do. */
  private static final double NARROW = 0.35;

  private static final double LOW_COVERAGE = 0.4;
  private static final double HIGH_COVERAGE = 0.65;

  /** The part of those steps which is lost where errors surprise but do not recur. */
  private static final double NOISE = 0.35;

  /** What the parser made of a word, and what the correction made of that; "" if nothing. */
  private record Change(String context, String outcome) {}

  /** The parser's arc to a word, and its change in the context of the tag and of the word. */
  private record Arc(boolean right, float probability, List<Change> changes) {}

  private StepSize() {}

  /**
   * The step for data that the prior has parsed so, with confidence. The more words it knows, the
   * less a few corrections should move it.
   */
  static double of(List<Sentence> gold, List<Sentence> parsed, int vocabulary) {
    List<List<Arc>> bySentence =
        IntStream.range(0, gold.size()).mapToObj(s -> arcs(gold.get(s), parsed.get(s))).toList();
    List<Arc> arcs = bySentence.stream().flatMap(List::stream).toList();
    double words = gold.stream().mapToLong(StepSize::attended).sum();
    boolean roles = gold.stream().anyMatch(each -> !each.propositions().isEmpty());
    double surplus = recurrence(bySentence) - BY_CHANCE;
    double systematic =
        roles ? Math.pow(share(surplus / SYSTEMATIC_FOR_ROLES), 2) : share(surplus / SYSTEMATIC);
    double[] belief = belief(arcs);
    // A selection has few sure arcs to be surprised by, and is too varied for errors to recur by
    // chance.
    double shifted = Math.max(1 - belief[0], roles ? 0 : selected(arcs) * systematic);
    double shift = IntStream.range(0, SHIFTS.length).mapToDouble(i -> belief[i] * SHIFTS[i]).sum();
    double far =
        shifted * systematic * share(Math.max(shift, shifted * SHIFTS[1]) * words / ENOUGH);
    double narrow =
        NARROW * share((coverage(gold) - LOW_COVERAGE) / (HIGH_COVERAGE - LOW_COVERAGE));
    double plenty = Math.max(LEAST_PLENTY, Math.min(MOST_PLENTY, vocabulary));
    double near =
        Math.max(narrow, Math.sqrt(share((words - FEW) / plenty))) * (1 - NOISE * shifted);
    return near + (1 - near) * far;
  }

  private static List<Arc> arcs(Sentence gold, Sentence own) {
    List<Arc> arcs = new ArrayList<>();
    for (int id = 1; id <= gold.size(); id++) {
      if (counts(gold, id)) {
        boolean right =
            gold.head(id) == own.head(id)
                && (!gold.has(Column.DEPREL, id) || relation(gold, id).equals(relation(own, id)));
        String guess = describe(own, own, id);
        String outcome = right ? "" : describe(gold, own, id);
        arcs.add(
            new Arc(
                right,
                requireNonNull(own.confidence()).arcs()[id - 1],
                List.of(
                    new Change(own.get(Column.UPOS, id) + guess, outcome),
                    new Change("=" + own.form(id).toLowerCase(Locale.ROOT) + guess, outcome))));
      }
    }
    return arcs;
  }

  /** The probability of each of the {@link #SHIFTS}, given which arcs were right. */
  private static double[] belief(List<Arc> arcs) {
    double[] logs = Arrays.stream(ODDS).map(Math::log).toArray();
    for (Arc arc : arcs) {
      for (int i = 0; i < SHIFTS.length; i++) {
        double holds = Math.max(1 - SUREST, Math.min(SUREST, (1 - SHIFTS[i]) * arc.probability));
        logs[i] += Math.log(arc.right ? holds : 1 - holds);
      }
    }
    double likeliest = Arrays.stream(logs).max().orElseThrow();
    double[] odds = Arrays.stream(logs).map(each -> Math.exp(each - likeliest)).toArray();
    double total = Arrays.stream(odds).sum();
    return Arrays.stream(odds).map(each -> each / total).toArray();
  }

  /** From 0 to 1, how plainly the sentences were selected for the parser's doubts. */
  private static double selected(List<Arc> arcs) {
    double doubt = arcs.stream().mapToDouble(arc -> 1 - arc.probability).average().orElse(0);
    return share((doubt - USUAL_DOUBT) / (SELECTED_DOUBT - USUAL_DOUBT));
  }

  /** How often the other sentences' corrections would have mended an error. */
  private static double recurrence(List<List<Arc>> sentences) {
    long errors = sentences.stream().flatMap(List::stream).filter(arc -> !arc.right).count();
    return mended(
            sentences.stream()
                .map(arcs -> arcs.stream().flatMap(arc -> arc.changes.stream()).toList())
                .toList())
        / (errors + SMOOTHING);
  }

  /**
   * The share of the words with known arcs that another sentence has too, as in Good and Turing.
   */
  private static double coverage(List<Sentence> sentences) {
    Map<String, Set<Integer>> homes = new HashMap<>();
    List<Set<Integer>> tokens = new ArrayList<>();
    for (int s = 0; s < sentences.size(); s++) {
      Sentence sentence = sentences.get(s);
      for (int id = 1; id <= sentence.size(); id++) {
        if (counts(sentence, id)) {
          tokens.add(
              homes.computeIfAbsent(
                  sentence.form(id).toLowerCase(Locale.ROOT), first -> new HashSet<>()));
          tokens.get(tokens.size() - 1).add(s);
        }
      }
    }
    return tokens.stream().mapToInt(home -> home.size() > 1 ? 1 : 0).average().orElse(0);
  }

  /** Spans say nothing of most arcs, and the parser's own guesses there are no evidence. */
  private static long attended(Sentence sentence) {
    return GivenSpans.hasAny(sentence)
        ? Arrays.stream(sentence.heads()).filter(head -> head != Sentence.NO_HEAD).count()
        : sentence.size();
  }

  private static double share(double value) {
    return Math.max(0, Math.min(1, value));
  }

  /**
   * Leaves out each sentence in turn, and changes its arcs as the others mostly do in the same
   * context. Counts the errors that this mends, by their tag and by their word.
   */
  private static int mended(List<List<Change>> changes) {
    Map<String, Map<String, Integer>> counts = new HashMap<>();
    ObjIntConsumer<Change> count =
        (change, by) ->
            counts
                .computeIfAbsent(change.context, key -> new TreeMap<>(Map.of("", 0)))
                .merge(change.outcome, by, Integer::sum);
    changes.forEach(sentence -> sentence.forEach(change -> count.accept(change, 1)));
    int mended = 0;

    for (List<Change> sentence : changes) {
      sentence.forEach(change -> count.accept(change, -1));
      for (Change change : sentence) {
        // Of equals this is the first, and so no change.
        String usual =
            Collections.max(
                    requireNonNull(counts.get(change.context)).entrySet(),
                    Map.Entry.comparingByValue())
                .getKey();
        mended += !usual.isEmpty() && usual.equals(change.outcome) ? 1 : 0;
      }
      sentence.forEach(change -> count.accept(change, 1));
    }
    return mended;
  }

  /** Where punctuation hangs changes no role, so it is not worth the risk of a long step. */
  private static boolean counts(Sentence gold, int id) {
    return gold.head(id) != Sentence.NO_HEAD
        && gold.form(id).codePoints().anyMatch(Character::isLetterOrDigit);
  }

  /** A word's relation in a tree, with the side and the class of its head. */
  private static String describe(Sentence tree, Sentence tagged, int id) {
    int head = tree.head(id);
    return " "
        + relation(tree, id)
        + (head == 0 ? "" : (head < id ? " < " : " > ") + tagged.get(Column.UPOS, head));
  }

  private static String relation(Sentence tree, int id) {
    return Trees.baseRelation(tree.get(Column.DEPREL, id));
  }
}
