package dev.graft.srl;

import dev.graft.text.Column;
import dev.graft.text.GivenSpans;
import dev.graft.text.Proposition;
import dev.graft.text.Proposition.Argument;
import dev.graft.text.Roles;
import dev.graft.text.Sentence;
import dev.graft.text.Span;
import java.util.ArrayList;
import java.util.List;

/**
 * Chooses the spans of a proposition's arguments, by an {@link EdgeHead} and the tree together.
 * They do not overlap, except that neighbouring heads of one role may share a span.
 */
final class SpanDecoder {
  /** What the edge that the tree implies gains, in nats. */
  private static final float TREE = 1.5f;

  /** An argument with the score of each edge, by its distance from the head. */
  private record Edges(Argument argument, Span byTree, double[] before, double[] after) {
    int head() {
      return argument.word();
    }
  }

  private SpanDecoder() {}

  /** The sentence with those spans of some of its propositions that the tree does not imply. */
  static Sentence marked(
      Sentence sentence, List<Proposition> propositions, EdgeHead.Scorer scorer) {
    String[] misc = sentence.column(Column.MISC);
    boolean changed = false;
    for (Proposition proposition : propositions) {
      List<Edges> all = edges(sentence, proposition, scorer);
      List<Span> spans = decode(all);
      for (int i = 0; i < all.size(); i++) {
        int head = all.get(i).head();
        Span span = spans.get(i).trimmed(sentence, head);
        if (!span.equals(all.get(i).byTree)) {
          misc[head - 1] = GivenSpans.withPredicted(misc[head - 1], proposition.predicate(), span);
          changed = true;
        }
      }
    }
    return changed ? sentence.toBuilder().column(Column.MISC, misc).build() : sentence;
  }

  private static List<Edges> edges(
      Sentence sentence, Proposition proposition, EdgeHead.Scorer scorer) {
    List<Span> byTree = Span.of(sentence, proposition);
    int predicate = proposition.predicate();
    List<Edges> all = new ArrayList<>();
    for (int i = 0; i < byTree.size(); i++) {
      Argument argument = proposition.arguments().get(i);
      int head = argument.word();
      Span span = byTree.get(i);
      if (head != predicate && Roles.isScored(argument.role())) {
        all.add(
            new Edges(
                argument,
                span,
                scores(scorer.of(predicate, head, -1, sentence.size()), head - span.first()),
                scores(scorer.of(predicate, head, 1, sentence.size()), span.last() - head)));
      }
    }
    return all;
  }

  private static double[] scores(float[] probabilities, int byTree) {
    double[] scores = new double[probabilities.length];
    for (int gap = 0; gap < scores.length; gap++) {
      scores[gap] = Math.log(Float.MIN_NORMAL + probabilities[gap]) + (gap == byTree ? TREE : 0);
    }
    return scores;
  }

  private static List<Span> decode(List<Edges> all) {
    int[] firsts = new int[all.size()];
    int[] lasts = new int[all.size()];
    for (int i = 0; i < firsts.length; i++) {
      firsts[i] = all.get(i).head() - best(all.get(i).before, Integer.MAX_VALUE);
      lasts[i] = all.get(i).head() + best(all.get(i).after, Integer.MAX_VALUE);
    }
    // Whether an argument shares the span of the one before it.
    boolean[] joined = new boolean[all.size() + 1];
    for (int i = 1; i < firsts.length; i++) {
      Edges left = all.get(i - 1);
      Edges right = all.get(i);
      joined[i] =
          left.argument.role().equals(right.argument.role())
              && (lasts[i - 1] >= right.head() || firsts[i] <= left.head());
      if (!joined[i] && lasts[i - 1] >= firsts[i]) {
        int between = right.head() - left.head() - 1;
        double most = Double.NEGATIVE_INFINITY;
        for (int after = 0; after <= between && after < left.after.length; after++) {
          int before = best(right.before, between - after);
          if (left.after[after] + right.before[before] > most) {
            most = left.after[after] + right.before[before];
            lasts[i - 1] = left.head() + after;
            firsts[i] = right.head() - before;
          }
        }
      }
    }
    List<Span> spans = new ArrayList<>();
    for (int i = 0; i < firsts.length; i++) {
      int end = i;
      while (joined[end + 1]) {
        end++;
      }
      spans.add(joined[i] ? spans.get(i - 1) : new Span(firsts[i], lasts[end]));
    }
    return spans;
  }

  /** The best distance up to a limit. */
  private static int best(double[] scores, int limit) {
    int best = 0;
    for (int gap = 1; gap < scores.length && gap <= limit; gap++) {
      best = scores[gap] > scores[best] ? gap : best;
    }
    return best;
  }
}
