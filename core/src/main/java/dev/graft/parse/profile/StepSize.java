package dev.graft.parse.profile;

import static java.util.Objects.requireNonNull;

import dev.graft.text.Column;
import dev.graft.text.GivenSpans;
import dev.graft.text.Sentence;
import dev.graft.text.Trees;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.DoubleSummaryStatistics;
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

  private static final double PLENTY = 6500;

  /** In a narrow domain a few sentences cover much, and earn up to this step as soon as they do. */
  private static final double NARROW = 0.35;

  private static final double LOW_COVERAGE = 0.4;
  private static final double HIGH_COVERAGE = 0.65;

  /** The part of those steps which is lost where errors surprise but do not recur. */
  private static final double NOISE = 0.35;

  /** What the parser made of a word, and what the correction made of that; "" if nothing. */
  private record Change(String context, String outcome) {}

  private StepSize() {}

  /** The step for data that the prior has parsed so, with confidence. */
  static double of(List<Sentence> gold, List<Sentence> parsed) {
    double[] belief = Arrays.stream(ODDS).map(Math::log).toArray();
    int errors = 0;
    DoubleSummaryStatistics doubt = new DoubleSummaryStatistics();
    List<List<Change>> changes = new ArrayList<>();
    for (int s = 0; s < gold.size(); s++) {
      Sentence truth = gold.get(s);
      Sentence own = parsed.get(s);
      changes.add(new ArrayList<>());
      for (int id = 1; id <= truth.size(); id++) {
        if (!counts(truth, id)) {
          continue;
        }
        boolean right =
            truth.head(id) == own.head(id)
                && (!truth.has(Column.DEPREL, id) || relation(truth, id).equals(relation(own, id)));
        errors += right ? 0 : 1;
        float probability = requireNonNull(own.confidence()).arcs()[id - 1];
        doubt.accept(1 - probability);
        for (int i = 0; i < SHIFTS.length; i++) {
          double holds = Math.max(1 - SUREST, Math.min(SUREST, (1 - SHIFTS[i]) * probability));
          belief[i] += Math.log(right ? holds : 1 - holds);
        }
        for (String word :
            List.of(own.get(Column.UPOS, id), "=" + own.form(id).toLowerCase(Locale.ROOT))) {
          changes
              .get(s)
              .add(new Change(word + arc(own, own, id), right ? "" : arc(truth, own, id)));
        }
      }
    }
    double likeliest = Arrays.stream(belief).max().orElseThrow();
    double[] odds = Arrays.stream(belief).map(each -> Math.exp(each - likeliest)).toArray();
    double total = Arrays.stream(odds).sum();

    double words = gold.stream().mapToLong(StepSize::attended).sum();
    boolean roles = gold.stream().anyMatch(each -> !each.propositions().isEmpty());
    double surplus = mended(changes) / (errors + SMOOTHING) - BY_CHANCE;
    double systematic =
        roles ? Math.pow(share(surplus / SYSTEMATIC_FOR_ROLES), 2) : share(surplus / SYSTEMATIC);
    // A selection has few sure arcs to be surprised by, and is too varied for errors to recur by
    // chance.
    double selected =
        roles ? 0 : share((doubt.getAverage() - USUAL_DOUBT) / (SELECTED_DOUBT - USUAL_DOUBT));
    double shifted = Math.max(1 - odds[0] / total, selected * systematic);
    double shift =
        IntStream.range(0, odds.length).mapToDouble(i -> odds[i] * SHIFTS[i] / total).sum();
    double far =
        shifted * systematic * share(Math.max(shift, shifted * SHIFTS[1]) * words / ENOUGH);
    double narrow =
        NARROW * share((coverage(gold) - LOW_COVERAGE) / (HIGH_COVERAGE - LOW_COVERAGE));
    double near =
        Math.max(narrow, Math.sqrt(share((words - FEW) / PLENTY))) * (1 - NOISE * shifted);
    return near + (1 - near) * far;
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
  private static String arc(Sentence tree, Sentence tagged, int id) {
    int head = tree.head(id);
    return " "
        + relation(tree, id)
        + (head == 0 ? "" : (head < id ? " < " : " > ") + tagged.get(Column.UPOS, head));
  }

  private static String relation(Sentence tree, int id) {
    return Trees.baseRelation(tree.get(Column.DEPREL, id));
  }
}
