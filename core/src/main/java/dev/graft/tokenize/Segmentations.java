package dev.graft.tokenize;

import dev.graft.learn.Labels;
import dev.graft.store.SectionReader;
import dev.graft.store.SectionWriter;
import dev.graft.text.Column;
import dev.graft.text.MultiwordToken;
import dev.graft.text.NormalForm;
import dev.graft.text.Sentence;
import dev.graft.text.Spacing;
import dev.graft.text.Tokens;
import dev.graft.text.Untokenized;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * The tokens of corrected sentences, by a hash of their visible characters. They overrule the
 * tokenizer wherever such a sentence stands in a text.
 */
public final class Segmentations {
  public static final Segmentations EMPTY = new Segmentations(new TreeMap<>());

  /** A shorter sentence may well be part of another, so it needs the tokenizer's own breaks. */
  private static final int DISTINCTIVE = 20;

  private static final long BASE = 0x9e3779b97f4a7c15L;

  /** For each token, its visible characters and the rule that gives its words. */
  private record Segmentation(int[] lengths, List<Expansion> rules) {}

  private final SortedMap<Long, Segmentation> known;

  /** The lengths of those sentences. */
  private final BitSet sizes = new BitSet();

  private Segmentations(SortedMap<Long, Segmentation> known) {
    this.known = known;
    known.values().forEach(each -> sizes.set(IntStream.of(each.lengths).sum()));
  }

  boolean isEmpty() {
    return known.isEmpty();
  }

  /** These and some more; {@code conflict} hears of each that replaces a different one. */
  public Segmentations plus(List<Sentence> corrected, Consumer<Sentence> conflict) {
    SortedMap<Long, Segmentation> more = new TreeMap<>(known);
    for (Sentence sentence : corrected) {
      if (!Untokenized.is(sentence)) {
        // Since version 2, a tokenizer meets the sentence without ligatures and soft hyphens.
        add(sentence, form -> form, more, conflict);
        add(sentence, NormalForm::letters, more, same -> {});
      }
    }
    return new Segmentations(more);
  }

  private static void add(
      Sentence sentence,
      UnaryOperator<String> spelling,
      Map<Long, Segmentation> more,
      Consumer<Sentence> conflict) {
    List<MultiwordToken> tokens = Tokens.of(sentence);
    List<String> words = List.of(sentence.column(Column.FORM));
    StringBuilder text = new StringBuilder();
    int[] lengths = new int[tokens.size()];
    List<Expansion> rules = new ArrayList<>();
    for (MultiwordToken token : tokens) {
      lengths[rules.size()] = visible(spelling.apply(token.form())).length;
      text.append(spelling.apply(token.form()));
      List<String> own = words.subList(token.first() - 1, token.last());
      rules.add(
          own.size() == 1 ? Expansion.NONE : Expansion.of(true, token.form(), own).generalised());
    }
    if (IntStream.of(lengths).allMatch(length -> length > 0)) {
      long hash = 0;
      for (int at : visible(text.toString())) {
        hash = extend(hash, text.charAt(at));
      }
      Segmentation old = more.put(hash, new Segmentation(lengths, rules));
      if (old != null && !(Arrays.equals(old.lengths, lengths) && old.rules.equals(rules))) {
        conflict.accept(sentence);
      }
    }
  }

  /** The places of a text's characters that are not white space. */
  private static int[] visible(String text) {
    return IntStream.range(0, text.length())
        .filter(at -> !Spacing.isSpace(text.charAt(at)))
        .toArray();
  }

  /** All digits are alike, so that a model gives away no number of its data. */
  private static long extend(long hash, char next) {
    return (hash + (next >= '0' && next <= '9' ? '0' : next)) * BASE;
  }

  /**
   * A tokenizer's split, with the corrected sentences in place of its own.
   *
   * @param free whether sentences may start and end where the split has no break
   */
  Split correct(Split found, boolean free) {
    if (isEmpty()) {
      return found;
    }
    Spans old = found.tokens();
    BitSet breaks = new BitSet();
    found.ends().forEach((int end) -> breaks.set(end));
    breaks.set(0);
    Split split = new Split(new Spans(old), new IntArrayList(), new HashMap<>());
    for (int i = 0; i < old.size(); ) {
      boolean sure = breaks.get(i);
      int end = sure || (free && mayBreak(old, i)) ? match(old, i, sure, breaks, free, split) : i;
      if (end == i) {
        if (found.rules().containsKey(i)) {
          split.rules().put(split.tokens().size(), found.rules().get(i));
        }
        split.tokens().add(old, i, i);
        end++;
      } else {
        breaks.set(end);
      }
      if (breaks.get(end)) {
        split.endSentence();
      }
      i = end;
    }
    return split;
  }

  /** Whether a break before a token is at least plausible. */
  private static boolean mayBreak(Spans tokens, int i) {
    return !tokens.touchesNext(i - 1) && tokens.kind(i) != 'a' && tokens.last(i - 1) != ',';
  }

  /** Adds the longest known sentence that starts at a token, and returns the token after it. */
  private int match(Spans old, int first, boolean sure, BitSet breaks, boolean free, Split split) {
    Segmentation best = null;
    int bestEnd = first;
    long hash = 0;
    int size = 0;
    for (int end = first + 1; end <= old.size() && size < sizes.length(); end++) {
      for (int at = old.start(end - 1); at < old.end(end - 1); at++, size++) {
        hash = extend(hash, old.text.charAt(at));
      }
      boolean fits =
          (sure && breaks.get(end))
              || (free && size >= DISTINCTIVE && (breaks.get(end) || mayBreak(old, end)));
      if (fits && sizes.get(size) && known.containsKey(hash)) {
        Segmentation next = known.get(hash);
        if (IntStream.of(next.lengths).sum() == size) {
          best = next;
          bestEnd = end;
        }
      }
    }
    return best != null && add(best, old, first, bestEnd, split) ? bestEnd : first;
  }

  /** Adds a sentence, unless the text has white space where none of its tokens may. */
  private static boolean add(Segmentation sentence, Spans old, int first, int end, Split split) {
    int[] places =
        IntStream.range(first, end)
            .flatMap(i -> IntStream.range(old.start(i), old.end(i)))
            .toArray();
    Spans own = new Spans(old);
    for (int k = 0, at = 0; k < sentence.lengths.length; at += sentence.lengths[k++]) {
      own.add(places[at], places[at + sentence.lengths[k] - 1] + 1);
      Expansion rule = sentence.rules.get(k);
      String form = Spans.fold(own.form(k));
      if (form.chars().anyMatch(c -> c != ' ' && Spacing.isSpace((char) c)) || !rule.fits(form)) {
        return false;
      }
    }
    split.endSentence();
    for (int k = 0; k < own.size(); k++) {
      split.rules().put(split.tokens().size(), sentence.rules.get(k));
      split.tokens().add(own.start(k), own.end(k));
    }
    return true;
  }

  public void write(SectionWriter out) {
    out.writeLongs(known.keySet().stream().mapToLong(Long::longValue).toArray());
    Labels rules =
        Labels.EMPTY.plus(
            known.values().stream()
                .flatMap(each -> each.rules.stream())
                .map(Expansion::name)
                .toList());
    rules.write(out);
    for (Segmentation each : known.values()) {
      out.writeInts(each.lengths);
      out.writeInts(each.rules.stream().mapToInt(rule -> rules.id(rule.name())).toArray());
    }
  }

  public static Segmentations read(SectionReader in) {
    long[] hashes = in.readLongs();
    List<Expansion> rules =
        Labels.read(in, Expansion::isRule).names().stream().map(Expansion::parse).toList();
    SortedMap<Long, Segmentation> known = new TreeMap<>();
    for (long hash : hashes) {
      int[] lengths = in.readInts();
      int[] ids = in.readInts();
      in.require(
          lengths.length == ids.length
              && IntStream.of(lengths).allMatch(length -> length > 0)
              && IntStream.of(lengths).asLongStream().sum() < 1 << 24
              && IntStream.of(ids).allMatch(id -> id >= 0 && id < rules.size()),
          "a remembered sentence is malformed");
      known.put(hash, new Segmentation(lengths, IntStream.of(ids).mapToObj(rules::get).toList()));
    }
    return new Segmentations(known);
  }
}
