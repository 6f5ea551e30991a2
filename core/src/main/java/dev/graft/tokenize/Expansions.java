package dev.graft.tokenize;

import dev.graft.learn.Hashing;
import dev.graft.learn.Labels;
import dev.graft.learn.linear.FeatureBuffer;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The numbered rules that turn tokens into words, and the choice among those that fit a token. */
final class Expansions {
  static final Labels INITIAL = Labels.EMPTY.plus(List.of(Expansion.NONE.name()));

  private record Entry(int label, String token, String prefix, String suffix) {}

  private final Labels labels;
  private final List<Expansion> rules = new ArrayList<>();

  /** By the hash of the whole token; else by the last character, or the negated first. */
  private final Long2ObjectOpenHashMap<List<Entry>> index = new Long2ObjectOpenHashMap<>();

  Expansions(Labels labels) {
    this.labels = labels;
    for (String name : labels.names()) {
      Expansion rule = Expansion.parse(name);
      Entry entry = new Entry(rules.size(), rule.token(), rule.prefix(), rule.suffix());
      rules.add(rule);
      if (!entry.token.isEmpty()) {
        put(Hashing.folded(entry.token, 0, entry.token.length()), entry);
      } else if (!entry.suffix.isEmpty()) {
        put(entry.suffix.charAt(entry.suffix.length() - 1), entry);
      } else if (!entry.prefix.isEmpty()) {
        put(-entry.prefix.charAt(0), entry);
      }
    }
  }

  private void put(long key, Entry entry) {
    index.putIfAbsent(key, new ArrayList<>());
    index.get(key).add(entry);
  }

  Labels labels() {
    return labels;
  }

  /** The rule for token {@code i}, which is most often {@link Expansion#NONE}. */
  Expansion choose(Spans tokens, int i, Chooser chooser) {
    int start = tokens.start(i);
    int end = tokens.end(i);
    long whole = tokens.word(i);
    List<Entry> own = index.get(whole);
    List<Entry> byEnd = index.get(tokens.last(i));
    List<Entry> byStart = index.get(-tokens.folded.charAt(start));
    if (own == null && byEnd == null && byStart == null) {
      return Expansion.NONE;
    }
    IntArrayList allowed = IntArrayList.of(0);
    addFitting(own, tokens, i, allowed);
    addFitting(byEnd, tokens, i, allowed);
    addFitting(byStart, tokens, i, allowed);
    if (allowed.size() == 1) {
      return Expansion.NONE;
    }
    FeatureBuffer features = chooser.begin();
    long ending = tokens.suffix(i, 2);
    features.add(0, allowed.hashCode());
    features.add(1, whole);
    features.add(2, whole, tokens.shape(i));
    features.add(3, whole, tokens.word(i + 1));
    features.add(4, whole, tokens.word(i - 1));
    features.add(5, whole, tokens.suffix(i + 1, 2));
    features.add(6, ending, tokens.shape(i));
    features.add(7, ending, tokens.word(i + 1));
    for (int length = 2; length <= 6; length++) {
      features.add(6 + length, tokens.suffix(i, length));
    }
    for (int length = 2; length <= 4; length++) {
      features.add(
          11 + length, Hashing.folded(tokens.folded, start, Math.min(end, start + length)));
    }
    int label = chooser.choose(start, allowed.toIntArray());
    return label == 0 ? Expansion.NONE : rules.get(label);
  }

  private static void addFitting(
      @Nullable List<Entry> entries, Spans tokens, int i, IntArrayList labels) {
    for (int k = 0; entries != null && k < entries.size(); k++) {
      if (fits(entries.get(k), tokens.folded, tokens.start(i), tokens.end(i))) {
        labels.add(entries.get(k).label);
      }
    }
  }

  private static boolean fits(Entry entry, String folded, int start, int end) {
    if (!entry.token.isEmpty()) {
      return entry.token.length() == end - start && folded.startsWith(entry.token, start);
    }
    int stem = start + entry.prefix.length();
    int stemEnd = end - entry.suffix.length();
    return stem < stemEnd
        && folded.startsWith(entry.suffix, stemEnd)
        && folded.startsWith(entry.prefix, start)
        && !Spans.isExtender(folded.codePointAt(stem));
  }
}
