package dev.graft.tokenize;

import dev.graft.learn.Hashing;
import dev.graft.learn.linear.FeatureBuffer;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.HashMap;

/**
 * Once the sentences are known, gives abbreviations their full stops back, and makes one token of
 * each item's marker.
 */
final class Stops {
  private final Spans tokens;
  private final WordKnowledge vocabulary;
  private final Chooser chooser;

  private Stops(Spans tokens, WordKnowledge vocabulary, Chooser chooser) {
    this.tokens = tokens;
    this.vocabulary = vocabulary;
    this.chooser = chooser;
  }

  /** Whether a token is the full stop that {@link TokenBreaks} has split from a word. */
  static boolean isSplit(Spans tokens, int i) {
    return tokens.is(i, '.')
        && tokens.touchesNext(i - 1)
        && Character.isLetterOrDigit(tokens.last(i - 1));
  }

  static Split join(Spans tokens, IntList ends, WordKnowledge vocabulary, Chooser chooser) {
    Stops stops = new Stops(tokens, vocabulary, chooser);
    Split split = new Split(new Spans(tokens), new IntArrayList(), new HashMap<>());
    int first = 0;
    for (int end : ends.toIntArray()) {
      for (int i = first; i < end; ) {
        int last = BreakRules.markerEnd(tokens, i, first);
        if (last >= i && last < end && (last == i || stops.joinsMarker(i, last))) {
          split.rules().put(split.tokens().size(), Expansion.NONE);
        } else {
          last = i + 1 < end && isSplit(tokens, i + 1) && stops.joins(i, end) ? i + 1 : i;
        }
        split.tokens().add(tokens, i, last);
        i = last + 1;
      }
      split.ends().add(split.tokens().size());
      first = end;
    }
    return split;
  }

  private boolean joinsMarker(int i, int last) {
    FeatureBuffer features = chooser.begin();
    long shape = Hashing.mix(tokens.kind(i), tokens.last(last));
    features.add(110, tokens.last(last));
    features.add(111, shape);
    features.add(112, shape, tokens.kind(i + 1));
    features.add(113, shape, tokens.word(i), tokens.word(i + 1));
    return chooser.overrule(tokens.end(last - 1), TokenBreaks.JOIN_BY_DEFAULT) == TokenBreaks.JOIN;
  }

  /** Whether word {@code i} owns the stop after it, in a sentence that ends before {@code end}. */
  private boolean joins(int i, int end) {
    int next = i + 2;
    while (next < end && tokens.touchesNext(next - 1) && Signs.isCloser(tokens.last(next))) {
      next++;
    }
    boolean closes = next == end || Signs.noteEnd(tokens.text, tokens.start(next), vocabulary) > 0;
    int place = closes ? 0 : next > i + 2 ? 1 : tokens.touchesNext(i + 1) ? 2 : 3;
    long word = tokens.word(i);
    int stop =
        vocabulary.isAbbreviation(word)
            ? TokenLexicon.ABBREVIATED
            : TokenLexicon.stop(vocabulary.lexicon(), word);
    if (!closes && TokenBreaks.LATIN.contains(tokens.form(i))) {
      chooser.begin().add(100, word);
      return chooser.choose(tokens.end(i), TokenBreaks.JOIN_BY_DEFAULT) == TokenBreaks.JOIN;
    }
    // A line that is given as one sentence may have several stops.
    boolean plain = stop == TokenLexicon.BARE || tokens.form(i).contains("'");
    if (plain && (closes || (tokens.kind(i) == 'a' && tokens.kind(next) == 'A'))) {
      return false;
    }
    FeatureBuffer features = chooser.begin();
    features.add(120, place);
    features.add(121, place, word);
    features.add(122, place, stop);
    features.add(123, place, tokens.shape(i));
    features.add(124, place, tokens.shape(i), Math.min(tokens.length(i), 6));
    features.add(125, place, stop, vocabulary.dictionary().kind(word), tokens.kind(i));
    features.add(126, place, tokens.kind(i), closes ? 0 : tokens.kind(next));
    features.add(127, closes ? 1 : 0, word);
    features.add(128, closes ? 1 : 0, tokens.kind(i));
    // Inside a sentence, a stop is an abbreviation's unless the data shows otherwise.
    boolean inner = place > 1 && tokens.kind(i) != '0';
    return chooser.choose(tokens.end(i), inner ? TokenBreaks.JOIN_BY_DEFAULT : Chooser.BINARY)
        == TokenBreaks.JOIN;
  }
}
