package dev.graft.parse;

import dev.graft.parse.Constraints.Violation;
import dev.graft.text.Column;
import dev.graft.text.Sentence;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Labelled arcs that a parse of one sentence is to avoid. Few parses break the {@link Constraints},
 * so a parser first ignores them. Then each violation is settled by parsing again without one of
 * its arcs, whichever costs less.
 */
public final class Bans {

  private static final int MOST_ROUNDS = 30;

  /** A tree with its parser's score, of which more is better. */
  public record Parse(Tree tree, double score) {}

  private record Arc(int word, int head, String relation) {}

  private final Constraints constraints;
  private final Sentence sentence;
  private final Set<Arc> arcs;
  private final BitSet words = new BitSet();

  private Bans(Constraints constraints, Sentence sentence, Set<Arc> arcs) {
    this.constraints = constraints;
    this.sentence = sentence;
    this.arcs = arcs;
    arcs.forEach(arc -> words.set(arc.word));
  }

  /** Whether a word has any. */
  public boolean concern(int word) {
    return words.get(word);
  }

  /** Sets the scores of the labels that an arc is to avoid. */
  public void apply(int word, int head, Scheme scheme, float[] scores, float value) {
    for (int label = 0; concern(word) && label < scheme.size(); label++) {
      String relation = scheme.relations.name(label);
      if (arcs.contains(new Arc(word, head, relation))
          || !constraints.allows(sentence, word, head, relation)) {
        scores[label] = value;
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
    Bans bans = new Bans(constraints, sentence, Set.of());
    Tree tree = first;
    List<Violation> open = bans.violations(first, keep);
    Tree best = first;
    int fewest = open.size();
    for (int round = 0; round < MOST_ROUNDS && !open.isEmpty(); round++) {
      Bans before = bans;
      Tree faulty = tree;
      double highest = Double.NEGATIVE_INFINITY;
      for (int word : before.suspects(open.get(0), keep)) {
        Bans tried = before.plus(word, faulty);
        Parse parse = parser.apply(tried);
        // Without this, a word would try all its poor labels before a surer one gave way.
        boolean unsettled = tried.violations(parse.tree, keep).contains(open.get(0));
        double score = parse.score - (unsettled ? 1 : 0);
        if (score > highest) {
          highest = score;
          bans = tried;
          tree = parse.tree;
        }
      }
      open = bans.violations(tree, keep);
      if (open.size() < fewest) {
        best = tree;
        fewest = open.size();
      }
    }
    return best;
  }

  private List<Violation> violations(Tree tree, boolean keep) {
    List<Violation> all = constraints.violations(sentence, tree.heads(), tree.relations());
    all.removeIf(violation -> suspects(violation, keep).length == 0);
    return all;
  }

  private int[] suspects(Violation violation, boolean keep) {
    return IntStream.of(violation.word(), violation.other())
        .distinct()
        .filter(word -> word > 0 && !(keep && sentence.has(Column.DEPREL, word)))
        .toArray();
  }

  private Bans plus(int word, Tree tree) {
    Set<Arc> more = new HashSet<>(arcs);
    String relation = tree.relations()[word - 1];
    for (int head = 0; head <= tree.heads().length; head++) {
      // Punctuation has many poor heads, and would try them all in turn.
      if (head == tree.heads()[word - 1]
          || constraints.barsCrossing(tree.heads(), word, head, relation)) {
        more.add(new Arc(word, head, relation));
      }
    }
    return new Bans(constraints, sentence, more);
  }
}
