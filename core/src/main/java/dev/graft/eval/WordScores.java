package dev.graft.eval;

import dev.graft.text.Column;
import dev.graft.text.Sentence;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Counts every {@link Measure} over aligned passages. */
final class WordScores {
  private static final Set<String> CONTENT_RELATIONS =
      words(
          "acl advcl advmod amod appos ccomp compound conj csubj dep discourse dislocated expl"
              + " fixed flat goeswith iobj list nmod nsubj nummod obj obl orphan parataxis"
              + " reparandum root vocative xcomp");
  private static final Set<String> FUNCTION_RELATIONS = words("aux case cc clf cop det mark");
  private static final Set<String> UNIVERSAL_FEATURES =
      words(
          "Abbr Animacy Aspect Case Definite Degree Evident Foreign Gender Mood NumType Number"
              + " Person Polarity Polite Poss PronType Reflex Tense VerbForm Voice");
  private static final List<Measure> OVER_ALL_WORDS =
      List.of(
          Measure.WORDS,
          Measure.UPOS,
          Measure.XPOS,
          Measure.UFEATS,
          Measure.ALL_TAGS,
          Measure.LEMMAS);
  private static final List<Measure> OVER_ARCS = List.of(Measure.UAS, Measure.LAS);
  private static final List<Measure> OVER_CONTENT_WORDS =
      List.of(Measure.CLAS, Measure.MLAS, Measure.BLEX);

  private final Scorer scorer;
  private final long[] correct = new long[Measure.values().length];
  private final long[] system = new long[correct.length];
  private final long[] gold = new long[correct.length];
  private final long[] aligned = new long[correct.length];
  private final Set<Measure> scored = EnumSet.noneOf(Measure.class);

  /** The measures that the passage in hand counts towards. */
  private Set<Measure> active = Set.of();

  final Breakdown byRelation = new Breakdown();

  WordScores(Scorer scorer) {
    this.scorer = scorer;
  }

  private static Set<String> words(String list) {
    return Set.of(list.split(" "));
  }

  Counts counts(Measure measure) {
    int i = measure.ordinal();
    return new Counts(correct[i], system[i], gold[i]);
  }

  /** The share that is right of the gold words that have a counterpart. */
  double alignedAccuracy(Measure measure) {
    return Counts.percent(correct[measure.ordinal()], aligned[measure.ordinal()]);
  }

  boolean wasScored(Measure measure) {
    return scored.contains(measure);
  }

  void add(Passage expected, Passage found, Set<Measure> skipped) {
    active = EnumSet.allOf(Measure.class);
    active.removeAll(skipped);
    scored.addAll(active);
    addSpans(Measure.TOKENS, expected.tokenEnds, found.tokenEnds);
    addSpans(Measure.SENTENCES, expected.sentenceEnds, found.sentenceEnds);
    for (AlignedWord word : found.words) {
      boolean arc = word.match == null || scoresArc(word.match);
      count(system, arc, word.relation);
      if (arc) {
        byRelation.add(word.relation, 0, 1, 0);
      }
    }
    for (AlignedWord word : expected.words) {
      AlignedWord match = word.match;
      boolean arc = scoresArc(word);
      // Where the gold relation is unknown, whatever the system says stands in for it.
      String relation = match != null && !hasRelation(word) ? match.relation : word.relation;
      count(gold, arc, relation);
      boolean right = false;
      if (match != null) {
        count(aligned, arc, relation);
        right = compare(word, match, arc, relation);
      }
      if (arc) {
        byRelation.add(relation, right ? 1 : 0, 0, 1);
      }
    }
  }

  private boolean scoresArc(AlignedWord goldWord) {
    return scorer.scores(goldWord.sentence, goldWord.id);
  }

  private static boolean hasRelation(AlignedWord word) {
    return !word.relation.equals(Sentence.BLANK);
  }

  private void count(long[] totals, boolean arc, String relation) {
    increment(totals, OVER_ALL_WORDS);
    if (arc) {
      increment(totals, OVER_ARCS);
      if (CONTENT_RELATIONS.contains(relation)) {
        increment(totals, OVER_CONTENT_WORDS);
      }
    }
  }

  private void increment(long[] totals, List<Measure> measures) {
    for (Measure measure : measures) {
      totals[measure.ordinal()] += active.contains(measure) ? 1 : 0;
    }
  }

  /** Credits what the system's word has right, and says whether its head and relation are. */
  private boolean compare(AlignedWord expected, AlignedWord found, boolean arc, String relation) {
    boolean upos = same(expected, found, Column.UPOS);
    boolean xpos = same(expected, found, Column.XPOS);
    boolean features = sameFeatures(expected, found);
    boolean lemma =
        expected.get(Column.LEMMA).equals(Sentence.BLANK) || same(expected, found, Column.LEMMA);
    credit(Measure.WORDS, true);
    credit(Measure.UPOS, upos);
    credit(Measure.XPOS, xpos);
    credit(Measure.UFEATS, features);
    credit(Measure.ALL_TAGS, upos && xpos && features);
    credit(Measure.LEMMAS, lemma);
    boolean head =
        arc
            && (expected.parent == null
                ? found.head() == 0
                : expected.parent.matches(found.parent));
    boolean labelled = head && relation.equals(found.relation);
    boolean content = labelled && CONTENT_RELATIONS.contains(relation);
    credit(Measure.UAS, head);
    credit(Measure.LAS, labelled);
    credit(Measure.CLAS, content);
    credit(Measure.MLAS, content && upos && features && sameFunctionWords(expected, found));
    credit(Measure.BLEX, content && lemma);
    return labelled;
  }

  private void credit(Measure measure, boolean right) {
    correct[measure.ordinal()] += right && active.contains(measure) ? 1 : 0;
  }

  private static boolean same(AlignedWord expected, AlignedWord found, Column column) {
    return expected.get(column).equals(found.get(column));
  }

  private static boolean sameFeatures(AlignedWord expected, AlignedWord found) {
    return same(expected, found, Column.FEATS)
        || universalFeatures(expected).equals(universalFeatures(found));
  }

  private static List<String> universalFeatures(AlignedWord word) {
    return Arrays.stream(word.get(Column.FEATS).split("\\|"))
        .filter(feature -> UNIVERSAL_FEATURES.contains(feature.split("=", 2)[0]))
        .sorted()
        .toList();
  }

  private static boolean sameFunctionWords(AlignedWord expected, AlignedWord found) {
    List<AlignedWord> left = functionWords(expected);
    List<AlignedWord> right = functionWords(found);
    boolean same = left.size() == right.size();
    for (int i = 0; same && i < left.size(); i++) {
      AlignedWord first = left.get(i);
      AlignedWord second = right.get(i);
      same =
          first.matches(second)
              && first.relation.equals(second.relation)
              && same(first, second, Column.UPOS)
              && sameFeatures(first, second);
    }
    return same;
  }

  private static List<AlignedWord> functionWords(AlignedWord word) {
    List<AlignedWord> children = new ArrayList<>();
    for (AlignedWord child : word.children) {
      if (FUNCTION_RELATIONS.contains(child.relation)) {
        children.add(child);
      }
    }
    return children;
  }

  /** Spans that tile the text are given by their ends; a right one shares both of its borders. */
  private void addSpans(Measure measure, List<Integer> expected, List<Integer> found) {
    if (!active.contains(measure)) {
      return;
    }
    gold[measure.ordinal()] += expected.size();
    system[measure.ordinal()] += found.size();
    boolean sameStart = true;
    int g = 0;
    int s = 0;
    while (g < expected.size() && s < found.size()) {
      int order = expected.get(g).compareTo(found.get(s));
      credit(measure, sameStart && order == 0);
      sameStart = order == 0;
      g += order <= 0 ? 1 : 0;
      s += order >= 0 ? 1 : 0;
    }
  }
}
