package dev.graft.text;

import java.util.List;

/**
 * A sentence's text, with each word's place in it. The text is the {@code # text} comment if that
 * spells the tokens, and otherwise the tokens joined as {@code SpaceAfter} says.
 *
 * <p>Words that join into their token ("do", "n't") have their own parts of it. Others ("di", "la")
 * each have the whole token.
 */
public final class Surface {
  private final Sentence sentence;
  private final String text;
  private final int[] starts;
  private final int[] ends;
  private final long[] startOffsets;
  private final long[] endOffsets;

  public Surface(Sentence sentence) {
    this.sentence = sentence;
    starts = new int[sentence.size()];
    ends = new int[starts.length];
    startOffsets = new long[starts.length];
    endOffsets = new long[starts.length];
    List<MultiwordToken> tokens = Tokens.of(sentence);
    String given = sentence.comment("text");
    if (given != null && locate(tokens, given)) {
      text = given;
    } else {
      text = join(tokens);
      locate(tokens, text);
    }
  }

  /** The tokens with a space after each that has one. */
  static String join(List<MultiwordToken> tokens) {
    StringBuilder joined = new StringBuilder();
    boolean space = false;
    for (MultiwordToken token : tokens) {
      joined.append(space ? " " : "").append(token.form());
      space = Misc.spaceAfter(token.misc());
    }
    return joined.toString();
  }

  /** Finds the tokens one after the other; false if more than space stands between two. */
  private boolean locate(List<MultiwordToken> tokens, String candidate) {
    int at = 0;
    long codePoints = 0;
    for (MultiwordToken token : tokens) {
      String form = token.form();
      while (!candidate.startsWith(form, at)) {
        if (at == candidate.length() || !isSpace(candidate.charAt(at))) {
          return false;
        }
        at++;
        codePoints++;
      }
      place(token, at, sentence.hasOffsets() ? sentence.start(token.first()) : codePoints);
      at += form.length();
      codePoints += length(form);
    }
    return true;
  }

  private static boolean isSpace(char c) {
    return Character.isWhitespace(c) || Character.isSpaceChar(c);
  }

  private void place(MultiwordToken token, int tokenStart, long tokenOffset) {
    boolean parts = token.last() > token.first() && wordsJoin(token);
    int start = tokenStart;
    long offset = tokenOffset;
    for (int id = token.first(); id <= token.last(); id++) {
      String form = parts ? sentence.form(id) : token.form();
      starts[id - 1] = start;
      ends[id - 1] = start + form.length();
      startOffsets[id - 1] = offset;
      endOffsets[id - 1] =
          sentence.hasOffsets() && !parts ? sentence.end(id) : offset + length(form);
      if (parts) {
        start = ends[id - 1];
        // Markup may stand between a stem and its clitic, so what is left counts from the end.
        int left = token.form().codePointCount(start - tokenStart, token.form().length());
        if (sentence.hasOffsets() && Misc.get(token.misc(), NormalForm.WRITTEN) != null) {
          // A stem that is written otherwise than its form takes up all before the clitic.
          endOffsets[id - 1] = Math.max(offset, sentence.end(id) - left);
        }
        offset = Math.max(endOffsets[id - 1], sentence.end(id) - left);
      }
    }
  }

  private boolean wordsJoin(MultiwordToken token) {
    StringBuilder joined = new StringBuilder();
    for (int id = token.first(); id <= token.last(); id++) {
      joined.append(sentence.form(id));
    }
    return token.form().contentEquals(joined);
  }

  private static int length(String form) {
    return form.codePointCount(0, form.length());
  }

  public String text() {
    return text;
  }

  /** The text of the words {@code first} to {@code last}. */
  public String text(int first, int last) {
    return text.substring(starts[first - 1], ends[last - 1]);
  }

  /** Code points before a word: in the source if the sentence has offsets, else in the text. */
  public long start(int id) {
    return startOffsets[id - 1];
  }

  /** As {@link #start}, up to the word's end. */
  public long end(int id) {
    return endOffsets[id - 1];
  }
}
