package dev.graft.tokenize;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.BitSet;

/** Tells the line ends that a writer chose from those of wrapping, which mean nothing. */
final class LineEnds {
  /** Nobody wraps at more characters than this. */
  private static final int WIDEST = 160;

  /** In a paragraph that shows no wrapping, a line of fewer characters is whole. */
  private static final int NARROW = 50;

  /** The lines on either side of one that show how long it could have been. */
  private static final int WITNESSES = 3;

  private static final double SHARE = 2 / 3.0;

  private final Spans tokens;
  private final WordKnowledge vocabulary;

  /** Each line's first token, and then the number of tokens. */
  private final IntArrayList starts = IntArrayList.of(0);

  /** The last token of each line that its writer ended. */
  final BitSet chosen = new BitSet();

  /** The last token before each item of a list. */
  final BitSet beforeItems = new BitSet();

  LineEnds(Spans tokens, WordKnowledge vocabulary) {
    this.tokens = tokens;
    this.vocabulary = vocabulary;
    for (int i = 0; i + 1 < tokens.size(); i++) {
      if (tokens.endsLine(i)) {
        starts.add(i + 1);
      }
    }
    starts.add(tokens.size());
    int lines = starts.size() - 1;
    boolean wrapped = false;
    int items = 0;
    for (int line = 0; line < lines && lines > 1; line++) {
      boolean item = isItem(line);
      items += item ? 1 : 0;
      wrapped |= line > 0 && !item && goesOn(starts.getInt(line) - 1);
    }
    for (int line = 0; line + 1 < lines; line++) {
      int last = starts.getInt(line + 1) - 1;
      int needed = width(line) + wordLength(last + 1);
      boolean whole =
          width(line) > WIDEST || (!wrapped && needed < NARROW) || needed < SHARE * widthNear(line);
      chosen.set(last, whole && !goesOn(last));
      boolean announced =
          tokens.last(last) == ':' || tokens.last(last) == ';' || tokens.last(last - 1) == ';';
      boolean bullet = tokens.length(last + 1) == 1 && !tokens.touchesNext(last + 1);
      beforeItems.set(
          last,
          isItem(line + 1) && (announced || whole || (items > 1 && (bullet || isItem(line)))));
    }
  }

  private boolean goesOn(int last) {
    return tokens.kind(last + 1) == 'a'
        || tokens.last(last) == ','
        || (tokens.kind(last) == 'a'
            && TokenLexicon.isOpener(TokenLexicon.tag(vocabulary.lexicon(), tokens.word(last))));
  }

  private boolean isItem(int line) {
    int first = starts.getInt(line);
    boolean bullet = tokens.length(first) == 1 && Signs.BULLETS.indexOf(tokens.first(first)) >= 0;
    return bullet
        ? !tokens.touchesNext(first) || tokens.first(first) > 0x2013
        : BreakRules.markerEnd(tokens, first, first) >= 0;
  }

  private int width(int line) {
    return tokens.end(starts.getInt(line + 1) - 1) - tokens.start(starts.getInt(line));
  }

  private int wordLength(int first) {
    int last = first;
    while (tokens.touchesNext(last)) {
      last++;
    }
    return tokens.end(last) - tokens.start(first);
  }

  /**
   * The widest line near one. A word too long for any line, such as a URL, does not show the width.
   */
  private int widthNear(int line) {
    int widest = 0;
    for (int other = Math.max(0, line - WITNESSES);
        other <= line + WITNESSES && other + 1 < starts.size();
        other++) {
      int last = starts.getInt(other + 1) - 1;
      while (tokens.touchesNext(last - 1)) {
        last--;
      }
      widest = Math.max(widest, tokens.start(last) - tokens.start(starts.getInt(other)));
    }
    return widest < ShortLines.NARROWEST ? 0 : widest;
  }
}
