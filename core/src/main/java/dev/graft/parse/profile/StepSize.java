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
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ObjIntConsumer;

/**
 * How much of what a parser learns from some corrections is worth keeping. In a near domain they
 * teach mostly their own accidents, and only a short step helps. A long one needs errors that are
 * systematic: more than the parser expected, and of kinds that recur.
 *
 * <p>The plain error rate cannot tell, as sentences are selected for their errors. So they are set
 * against the parser's own doubts, which are what the selection went by.
 */
final class StepSize {
  /** Only arcs of this probability count towards the surprise. */
  private static final double FAIRLY_SURE = 0.6;

  /** Added to both sides of a ratio, so that a few errors show nothing. */
  private static final double SMOOTHING = 10;

  private static final double RECURRENCE_WEIGHT = 0.3;

  /** A word's mean doubt in running text, and in a selection, whose variety hides recurrence. */
  private static final double USUAL_DOUBT = 0.15;

  private static final double SELECTED_DOUBT = 0.27;

  /** The evidence that a near domain may show by chance: a floor, and a multiple of 1 / √words. */
  private static final double NEAR = 0.08;

  private static final double CHANCE = 3.5;

  /** The further evidence from which the step is whole. */
  private static final double RAMP = 0.1;

  /**
   * The recurrence from which it may be whole. A weak parser, or a noisy annotator, gives
   * surprising errors of no pattern.
   */
  private static final double SYSTEMATIC = 0.3;

  /**
   * The same for data with roles, since new conventions cost the labeller what it knew of trees.
   */
  private static final double SYSTEMATIC_FOR_ROLES = 0.7;

  /** Fewer words never earn a whole step, which would keep their accidents too. */
  private static final double ENOUGH = 700;

  /** The share of it that they earn however few they are, since the evidence was then strong. */
  private static final double AT_ONCE = 0.4;

  /**
   * In a near domain the step grows with the root of the words, and levels off from about these.
   */
  private static final double PLENTY = 5000;

  /** So few words of a near domain would only stir the close decisions at random. */
  private static final double FEW = 120;

  /** The part of that step which is lost where errors surprise but do not recur. */
  private static final double NOISE = 0.45;

  /** The step that a surprise earns where there are too few words for errors to recur. */
  private static final double LEAST = 0.14;

  /** What the parser made of a word, and what the correction made of that; "" if nothing. */
  private record Change(String context, String outcome) {}

  private StepSize() {}

  /** The step for data that the prior has parsed so, with confidence. */
  static double of(List<Sentence> gold, List<Sentence> parsed) {
    double errors = 0;
    double expected = 0;
    double doubt = 0;
    List<List<Change>> changes = new ArrayList<>();
    for (int s = 0; s < gold.size(); s++) {
      Sentence truth = gold.get(s);
      Sentence own = parsed.get(s);
      changes.add(new ArrayList<>());
      for (int id = 1; id <= truth.size(); id++) {
        float probability = requireNonNull(own.confidence()).arcs()[id - 1];
        doubt += 1 - probability;
        // Where punctuation hangs changes no role, so it is not worth the risk of a long step.
        if (truth.head(id) == Sentence.NO_HEAD || isPunctuation(truth.form(id))) {
          continue;
        }
        boolean right =
            truth.head(id) == own.head(id)
                && (!truth.has(Column.DEPREL, id) || relation(truth, id).equals(relation(own, id)));
        if (probability >= FAIRLY_SURE) {
          errors += right ? 0 : 1;
          expected += 1 - probability;
        }
        for (String word :
            List.of(own.get(Column.UPOS, id), "=" + own.form(id).toLowerCase(Locale.ROOT))) {
          changes
              .get(s)
              .add(new Change(word + arc(own, own, id), right ? "" : arc(truth, own, id)));
        }
      }
    }
    double words = gold.stream().mapToLong(StepSize::attended).sum();
    double recurrence = recurrence(changes);
    double evidence =
        logRatio(errors, expected)
            + RECURRENCE_WEIGHT * recurrence
            + Math.max(
                0,
                Math.min(SELECTED_DOUBT, doubt / gold.stream().mapToLong(Sentence::size).sum())
                    - USUAL_DOUBT);
    double surplus = (evidence - NEAR - CHANCE / Math.sqrt(words)) / RAMP;
    double surprising = share(surplus);
    double needed =
        gold.stream().anyMatch(each -> !each.propositions().isEmpty())
            ? SYSTEMATIC_FOR_ROLES
            : SYSTEMATIC;
    double far = Math.min(surprising, Math.pow(share(recurrence / needed), 2));
    double near = Math.sqrt(Math.max(0, words - FEW) / (words + PLENTY));
    double shortened = Math.max(near * (1 - NOISE * surprising), LEAST * surprising);
    return shortened + (1 - shortened) * far * Math.max(AT_ONCE, share(words / ENOUGH));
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
   * context. Gives the log ratio of the arcs that this mends to those that it breaks.
   */
  private static double recurrence(List<List<Change>> changes) {
    Map<String, Map<String, Integer>> counts = new HashMap<>();
    ObjIntConsumer<Change> count =
        (change, by) ->
            counts
                .computeIfAbsent(change.context, key -> new TreeMap<>(Map.of("", 0)))
                .merge(change.outcome, by, Integer::sum);
    changes.forEach(sentence -> sentence.forEach(change -> count.accept(change, 1)));
    int mended = 0;
    int broken = 0;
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
        broken += !usual.isEmpty() && change.outcome.isEmpty() ? 1 : 0;
      }
      sentence.forEach(change -> count.accept(change, 1));
    }
    return logRatio(mended, broken);
  }

  private static boolean isPunctuation(String form) {
    return form.codePoints().noneMatch(Character::isLetterOrDigit);
  }

  private static double logRatio(double first, double second) {
    return Math.log((first + SMOOTHING) / (second + SMOOTHING));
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
