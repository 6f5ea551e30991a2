package dev.graft.workbench.draft;

import dev.graft.text.MultiwordToken;
import dev.graft.text.Sentence;
import dev.graft.text.Tokens;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.List;

/** Keeps the words' places in their document, however the tokens and sentences are cut. */
public final class Offsets {
  private Offsets() {}

  /** A sentence with the offsets that its letters have in some others, if they are there. */
  public static Sentence carried(Sentence sentence, List<Sentence> originals) {
    if (!originals.stream().allMatch(Sentence::hasOffsets)) {
      return sentence;
    }
    StringBuilder letters = new StringBuilder();
    LongArrayList starts = new LongArrayList();
    LongArrayList ends = new LongArrayList();
    for (Sentence original : originals) {
      for (MultiwordToken token : Tokens.of(original)) {
        String form = letters(token);
        long end = original.end(token.last());
        for (int i = 0; i < form.length(); i++) {
          long start = Math.min(end, original.start(token.first()) + form.codePointCount(0, i));
          starts.add(start);
          ends.add(i == form.length() - 1 ? end : start + 1);
        }
        letters.append(form);
      }
    }
    List<MultiwordToken> tokens = Tokens.of(sentence);
    int at = letters.indexOf(letters(sentence));
    if (at < 0 || tokens.stream().anyMatch(token -> letters(token).isEmpty())) {
      return sentence;
    }
    long[] ownStarts = new long[sentence.size()];
    long[] ownEnds = new long[sentence.size()];
    for (MultiwordToken token : tokens) {
      Arrays.fill(ownStarts, token.first() - 1, token.last(), starts.getLong(at));
      at += letters(token).length();
      Arrays.fill(ownEnds, token.first() - 1, token.last(), ends.getLong(at - 1));
    }
    return sentence.toBuilder().offsets(ownStarts, ownEnds).build();
  }

  /** A sentence's characters without its spaces. */
  public static String letters(Sentence sentence) {
    StringBuilder letters = new StringBuilder();
    Tokens.of(sentence).forEach(token -> letters.append(letters(token)));
    return letters.toString();
  }

  public static String letters(MultiwordToken token) {
    return token.form().replace(" ", "");
  }
}
