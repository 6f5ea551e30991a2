package dev.graft.parse.combine;

import dev.graft.parse.Tree;
import dev.graft.text.Column;
import dev.graft.text.Confidence;
import dev.graft.text.Sentence;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Several parses of one sentence as votes for arcs. A tie goes to the earlier parse. */
final class Votes {
  /** A little more weight for earlier parses, too little to add up to a vote. */
  private static final double SENIORITY = 1e-6;

  /** Keeps the likelihood finite when no parse has an arc. */
  private static final double FLOOR = 1e-9;

  private final List<Sentence> parses;

  Votes(List<Sentence> parses) {
    this.parses = parses;
  }

  int size() {
    return parses.get(0).size();
  }

  int voters() {
    return parses.size();
  }

  int head(int voter, int word) {
    return parses.get(voter).head(word);
  }

  /** The votes for an arc, whatever its relation. */
  double of(int word, int head) {
    return weight(voter -> head(voter, word) == head);
  }

  private double weight(IntPredicate votes) {
    double sum = 0;
    for (int voter = 0; voter < voters(); voter++) {
      sum += votes.test(voter) ? 1 + Math.scalb(SENIORITY, -voter) : 0;
    }
    return sum;
  }

  /** Whether one word only may depend on the root: unless most of the parses have several. */
  boolean singleRoot() {
    return 2 * parses.stream().filter(parse -> roots(parse.heads()) > 1).count() <= voters();
  }

  static long roots(int[] heads) {
    return Arrays.stream(heads).filter(head -> head == 0).count();
  }

  /** Some heads with their best-voted relations. */
  Tree label(int[] heads, boolean confidence) {
    String[] relations = new String[heads.length];
    Arrays.setAll(relations, i -> relation(i + 1, heads[i]));
    return new Tree(heads, relations, confidence ? confidence(heads, relations) : null);
  }

  /** Only the parses with this arc vote, or failing those, the ones with one of its kind. */
  private String relation(int word, int head) {
    IntPredicate counts =
        of(word, head) > 0
            ? voter -> head(voter, word) == head
            : voter -> (head(voter, word) == 0) == (head == 0);
    String best = of(word, head) > 0 ? Sentence.BLANK : head == 0 ? "root" : "dep";
    double most = 0;
    for (Sentence parse : parses) {
      String name = parse.get(Column.DEPREL, word);
      double votes = weight(voter -> counts.test(voter) && names(voter, word, name));
      if (votes > most && parse.has(Column.DEPREL, word)) {
        best = name;
        most = votes;
      }
    }
    return best;
  }

  private boolean names(int voter, int word, String relation) {
    return parses.get(voter).get(Column.DEPREL, word).equals(relation);
  }

  /** The arcs stand for the steps of the sentence's measures. */
  private Confidence confidence(int[] heads, String[] relations) {
    float[] arcs = new float[heads.length];
    double logLikelihood = 0;
    double margin = 1;
    for (int word = 1; word <= arcs.length; word++) {
      float share = share(word, heads[word - 1], relations[word - 1]);
      float rival = 0;
      for (int voter = 0; voter < voters(); voter++) {
        if (!has(voter, word, heads[word - 1], relations[word - 1])) {
          String relation = parses.get(voter).get(Column.DEPREL, word);
          rival = Math.max(rival, share(word, head(voter, word), relation));
        }
      }
      arcs[word - 1] = share;
      logLikelihood += Math.log(Math.max(FLOOR, share));
      margin = Math.min(margin, Math.max(0, share - rival));
    }
    DoubleSummaryStatistics all =
        IntStream.range(0, arcs.length).mapToDouble(i -> arcs[i]).summaryStatistics();
    return new Confidence(
        logLikelihood, all.getAverage(), all.getMin(), all.getMax(), margin, arcs);
  }

  /** A labelled arc's share of the votes. A parse with a confidence counts for just that much. */
  private float share(int word, int head, String relation) {
    float sum = 0;
    for (int voter = 0; voter < voters(); voter++) {
      if (has(voter, word, head, relation)) {
        Confidence own = parses.get(voter).confidence();
        sum += own == null || Float.isNaN(own.arcs()[word - 1]) ? 1 : own.arcs()[word - 1];
      }
    }
    return sum / voters();
  }

  private boolean has(int voter, int word, int head, String relation) {
    return head(voter, word) == head && names(voter, word, relation);
  }
}
