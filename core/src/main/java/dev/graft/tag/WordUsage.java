package dev.graft.tag;

import dev.graft.learn.Exchange;
import dev.graft.learn.Lexicon;
import dev.graft.learn.Progress;
import dev.graft.text.Sentence;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;

/**
 * How a word is used in unlabelled text. It lets a few labelled sentences speak for words that they
 * do not contain.
 *
 * @param broad its cluster among a few
 * @param narrow its cluster among many
 * @param capitals how often it has a capital inside a sentence, in fifths
 * @param guess the class that the tagger of the time mostly gave it
 */
record WordUsage(int broad, int narrow, int capitals, int guess) {
  static final WordUsage NONE = new WordUsage(-1, -1, -1, -1);

  /** The labels in the lexicon of usage are below this. */
  static final int LABELS = 1 << 20;

  static final int MOST_WORDS = 3_000_000;

  private static final int MOST_TYPES = 50_000;
  private static final int FEWEST_USES = 3;

  // The lexicon's templates, of which the first two have these many clusters.
  private static final int BROAD = 0;
  private static final int NARROW = 1;
  private static final int CAPITALS = 2;
  private static final int GUESS = 3;
  private static final int[] CLUSTERS = {40, 160};

  boolean isKnown() {
    return broad >= 0;
  }

  static WordUsage of(Form word, Lexicon usage) {
    int broad = usage.get(BROAD, word.folded).top();
    if (broad < 0) {
      return NONE;
    }
    return new WordUsage(
        broad,
        usage.get(NARROW, word.folded).top(),
        usage.get(CAPITALS, word.folded).top(),
        usage.get(GUESS, word.folded).top());
  }

  /** The lexicon of usage for the first {@link #MOST_WORDS} of a text. */
  static Lexicon learn(Iterator<Sentence> text, ClassTagger tagger, Progress progress) {
    ClassTagger.Decoder decoder = tagger.decoder();
    LongArrayList words = new LongArrayList();
    Lexicon.Tally seen = new Lexicon.Tally();
    while (words.size() < MOST_WORDS && text.hasNext()) {
      Classified sentence = decoder.decode(List.of(text.next()), List.of()).get(0);
      words.add(Form.NONE.folded);
      for (int i = 0; i < sentence.size; i++) {
        Form word = sentence.word(i);
        words.add(word.folded);
        seen.add(GUESS, word.folded, sentence.id(i));
        if (i > 0) {
          seen.add(CAPITALS, word.folded, Math.min(word.capitals, 1));
        }
      }
    }
    if (text.hasNext()) {
      progress.note("tag: using the first " + MOST_WORDS + " words of the raw text");
    }
    long[] types = frequent(words);
    Lexicon.Tally usage = new Lexicon.Tally();
    cluster(words, types, usage);
    Lexicon counts = seen.count();
    for (long type : types) {
      Lexicon.Entry capitals = counts.get(CAPITALS, type);
      usage.add(CAPITALS, type, (int) (5 * (capitals.count(1) + 0.5) / (capitals.total + 1)));
      usage.add(GUESS, type, Math.max(0, counts.get(GUESS, type).top()));
    }
    return usage.count();
  }

  /** The words that are frequent enough to cluster, the most frequent first. */
  private static long[] frequent(LongArrayList words) {
    Long2IntOpenHashMap counts = new Long2IntOpenHashMap();
    words.longStream().forEach(word -> counts.addTo(word, 1));
    return counts
        .keySet()
        .longStream()
        .filter(word -> counts.get(word) >= FEWEST_USES)
        .sorted()
        .boxed()
        .sorted(Comparator.comparingInt((Long word) -> -counts.get(word.longValue())))
        .limit(MOST_TYPES)
        .mapToLong(Long::longValue)
        .toArray();
  }

  private static void cluster(LongArrayList words, long[] types, Lexicon.Tally usage) {
    Long2IntOpenHashMap ids = new Long2IntOpenHashMap();
    ids.defaultReturnValue(types.length);
    for (int id = 0; id < types.length; id++) {
      ids.put(types[id], id);
    }
    Exchange exchange =
        new Exchange(words.longStream().mapToInt(ids::get).toArray(), types.length + 1);
    for (int template : new int[] {BROAD, NARROW}) {
      int[] clusters = exchange.cluster(CLUSTERS[template]);
      // A cluster is named after its most frequent word, so that weights from an earlier text keep
      // their meaning, or else fall silent.
      int[] names = new int[CLUSTERS[template]];
      Arrays.fill(names, -1);
      for (int id = 0; id < types.length; id++) {
        if (names[clusters[id]] < 0) {
          names[clusters[id]] = (int) types[id] & (LABELS - 1);
        }
        usage.add(template, types[id], names[clusters[id]]);
      }
    }
  }
}
