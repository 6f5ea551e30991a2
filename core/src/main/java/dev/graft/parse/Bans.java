package dev.graft.parse;

import dev.graft.parse.Constraints.Violation;
import dev.graft.text.Column;
import dev.graft.text.Sentence;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMaps;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Labelled arcs that a parse of one sentence is to avoid. Few parses break the {@link Constraints},
 * so a parser first ignores them. Then each violation is settled by parsing again without one of
 * its arcs, whichever costs less.
 */
public final class Bans {

  private static final int MOST_ROUNDS = 30;

  /** The rounds without a better tree, after which a tag is probably at fault. */
  private static final int PATIENCE = 8;

  /** A tree with its parser's score, of which more is better. */
  public record Parse(Tree tree, double score) {}

  private record Arc(int head, String relation) {}

  private final Constraints constraints;
  private final Sentence sentence;

  /** By word, its banned arcs. */
  private final Int2ObjectMap<List<Arc>> arcs;

  /** The violation that they are to settle. */
  private final Violation target;

  /** By word and side of its head, the labels that it never has there. All rounds share them. */
  private final int[] @Nullable [] barred;

  private Bans(
      Constraints constraints,
      Sentence sentence,
      Int2ObjectMap<List<Arc>> arcs,
      Violation target,
      int[] @Nullable [] barred) {
    this.constraints = constraints;
    this.sentence = sentence;
    this.arcs = arcs;
    this.target = target;
    this.barred = barred;
  }

  /** Whether a word has any here, or in the parse that this one is compared with. */
  public boolean isDisputed(int word) {
    return concern(word) || word == target.word() || word == target.other();
  }

  /** Whether a word has any. */
  public boolean concern(int word) {
    return arcs.containsKey(word);
  }

  /** Sets the scores of the labels that an arc is to avoid. */
  public void apply(int word, int head, Scheme scheme, float[] scores, float value) {
    if (!concern(word)) {
      return;
    }
    int place = 2 * word + (head < word ? 0 : 1);
    if (barred[place] == null) {
      barred[place] = constraints.barred(sentence, word, head, scheme);
    }
    for (int label : barred[place]) {
      scores[label] = value;
    }
    for (Arc arc : arcs.get(word)) {
      if (arc.head == head) {
        scores[scheme.relations.id(arc.relation)] = value;
      }
    }
  }

  /**
   * A tree with as few violations as were found, and the first one itself if it has none.
   *
   * @param keep whether the sentence's own relations are given, and so beyond blame
   */
  public static Tree enforce(
      Constraints constraints,
      Sentence sentence,
      boolean keep,
      Tree first,
      Function<Bans, Parse> parser) {
    if (constraints.isEmpty()) {
      return first;
    }
    Bans bans =
        new Bans(
            constraints,
            sentence,
            Int2ObjectMaps.emptyMap(),
            new Violation(0, 0),
            new int[2 * sentence.size() + 2][]);
    Tree tree = first;
    List<Violation> open = bans.violations(first, keep);
    Tree best = first;
    int fewest = open.size();
    for (int round = 0, idle = 0;
        round < MOST_ROUNDS && idle < PATIENCE && !open.isEmpty();
        round++) {
      Bans before = bans;
      Tree faulty = tree;
      Violation next = open.get(0);
      double highest = Double.NEGATIVE_INFINITY;
      for (int word : suspects(next, sentence, keep)) {
        Bans tried = before.plus(word, faulty, next);
        Parse parse = parser.apply(tried);
        if (parse.score > highest) {
          List<Violation> left = tried.violations(parse.tree, keep);
          // Without this, a word would try all its poor labels before a surer one gave way.
          double score = parse.score - (left.contains(next) ? 1 : 0);
          if (score > highest) {
            highest = score;
            bans = tried;
            tree = parse.tree;
            open = left;
          }
        }
      }
      idle++;
      if (open.size() < fewest) {
        idle = 0;
        best = tree;
        fewest = open.size();
      }
    }
    return best;
  }

  private List<Violation> violations(Tree tree, boolean keep) {
    List<Violation> all = constraints.violations(sentence, tree.heads(), tree.relations());
    all.removeIf(violation -> suspects(violation, sentence, keep).length == 0);
    return all;
  }

  private static int[] suspects(Violation violation, Sentence sentence, boolean keep) {
    return IntStream.of(violation.word(), violation.other())
        .distinct()
        .filter(word -> word > 0 && !(keep && sentence.has(Column.DEPREL, word)))
        .toArray();
  }

  private Bans plus(int word, Tree tree, Violation violation) {
    List<Arc> more = new ArrayList<>(arcs.getOrDefault(word, List.of()));
    String relation = tree.relations()[word - 1];
    for (int head = 0; head <= tree.heads().length; head++) {
      // Punctuation has many poor heads, and would try them all in turn.
      if (head == tree.heads()[word - 1]
          || constraints.barsCrossing(tree.heads(), word, head, relation)) {
        more.add(new Arc(head, relation));
      }
    }
    Int2ObjectMap<List<Arc>> all = new Int2ObjectOpenHashMap<>(arcs);
    all.put(word, more.stream().distinct().toList());
    return new Bans(constraints, sentence, all, violation, barred);
  }
}
