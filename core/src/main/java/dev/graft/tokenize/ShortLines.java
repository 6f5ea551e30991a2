package dev.graft.tokenize;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.BitSet;

/**
 * Finds the lines that their writer ended, such as headings. Wrapping ends a line only when the
 * next word does not fit. Treebanks keep no line ends, so this cannot be learnt. Version 2 has
 * {@link LineEnds}.
 */
final class ShortLines {
  /** The lines after one that show how long it could have been. */
  private static final int WITNESSES = 3;

  /** In a proportional font, wrapped lines differ in length by less than this. */
  private static final double SHARE = 2 / 3.0;

  /** Narrower lines than this say too little about the width. */
  static final int NARROWEST = 40;

  private ShortLines() {}

  /** The last token of each line that had ample room for the next line's first word. */
  static BitSet ends(Spans tokens) {
    IntArrayList starts = lineStarts(tokens);
    int lines = starts.size() - 1;
    BitSet ends = new BitSet();
    for (int line = 0; line + 1 < lines; line++) {
      int width = 0;
      for (int later = line + 1; later < Math.min(lines, line + 1 + WITNESSES); later++) {
        // A word too long for any line, such as a URL, does not show the width.
        int from = starts.getInt(later);
        int last = starts.getInt(later + 1) - 1;
        while (tokens.touchesNext(last - 1)) {
          last--;
        }
        width = Math.max(width, tokens.start(last) - tokens.start(from));
      }
      int next = starts.getInt(line + 1);
      int wordEnd = next;
      while (tokens.touchesNext(wordEnd)) {
        wordEnd++;
      }
      int length = tokens.end(next - 1) - tokens.start(starts.getInt(line));
      int word = tokens.end(wordEnd) - tokens.start(next);
      ends.set(next - 1, width >= NARROWEST && length + word < SHARE * width);
    }
    return ends;
  }

  /** Each line's first token, and then the number of tokens. */
  private static IntArrayList lineStarts(Spans tokens) {
    IntArrayList starts = new IntArrayList();
    for (int i = 0, lineEnd = -1; i < tokens.size(); i++) {
      if (tokens.start(i) > lineEnd) {
        starts.add(i);
        lineEnd = tokens.text.indexOf('\n', tokens.start(i));
        if (lineEnd < 0) {
          break;
        }
      }
    }
    starts.add(tokens.size());
    return starts;
  }
}
