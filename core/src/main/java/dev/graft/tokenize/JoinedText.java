package dev.graft.tokenize;

import dev.graft.learn.Hashing;
import dev.graft.text.NormalForm;
import dev.graft.text.Spacing;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.text.Normalizer;

/**
 * A text without what typesetting put into its words: hyphens at line ends, soft hyphens, ligatures
 * and decomposed accents. It knows where each character came from.
 */
final class JoinedText {
  final String original;
  final String text;

  /** Each character's start and end in the original; empty if the two texts are the same. */
  private final IntArrayList bounds = new IntArrayList(0);

  /** The text as it is. */
  JoinedText(String original) {
    this.original = original;
    text = original;
  }

  JoinedText(String original, WordKnowledge vocabulary) {
    this.original = original;
    text = needsWork(original) ? join(vocabulary) : original;
  }

  private static boolean needsWork(String text) {
    boolean wide = false;
    char[] chars = text.toCharArray();
    for (int i = 0; i < chars.length; i++) {
      char c = chars[i];
      if ((c == '-' || c > 0x7f)
          && (c == NormalForm.SOFT_HYPHEN || NormalForm.isLigature(c) || nextLine(text, i) > 0)) {
        return true;
      }
      wide |= c >= 0x300;
    }
    return wide && !Normalizer.isNormalized(text, Normalizer.Form.NFC);
  }

  /** Where the next line goes on, if a word's hyphen ends this one here; otherwise 0. */
  private static int nextLine(String text, int hyphen) {
    char c = text.charAt(hyphen);
    if ((c != '-' && c != '‐' && c != NormalForm.SOFT_HYPHEN)
        || hyphen == 0
        || !isWordPart(text.charAt(hyphen - 1))) {
      return 0;
    }
    int at = hyphen + 1;
    int lines = 0;
    for (; at < text.length() && " \t\r\n".indexOf(text.charAt(at)) >= 0; at++) {
      lines += Spacing.lineEnds(text.charAt(at - 1), text.charAt(at));
    }
    return lines == 1 && at < text.length() && Character.isLetterOrDigit(text.charAt(at)) ? at : 0;
  }

  private static boolean isWordPart(char c) {
    return Character.isLetterOrDigit(c) || (c > 0xa0 && Spans.isExtender(c));
  }

  private String join(WordKnowledge vocabulary) {
    StringBuilder joined = new StringBuilder();
    for (int at = 0; at < original.length(); ) {
      int next = nextLine(original, at);
      int end = at + Character.charCount(original.codePointAt(at));
      while (next == 0
          && !Spacing.isBlank(original.codePointAt(at))
          && end < original.length()
          && combines(original.codePointBefore(end), original.codePointAt(end))) {
        end += Character.charCount(original.codePointAt(end));
      }
      Hyphen hyphen = next == 0 ? Hyphen.SUSPENDED : judge(at, next, vocabulary);
      if (hyphen != Hyphen.BREAK) {
        joined.append(NormalForm.letters(original.substring(at, end)));
        while (bounds.size() < 2 * joined.length()) {
          bounds.add(at);
          bounds.add(end);
        }
      }
      at = hyphen == Hyphen.SUSPENDED ? end : next;
    }
    return joined.toString();
  }

  /** Accents, and the vowels and last consonants of decomposed Hangul. */
  private static boolean combines(int before, int c) {
    return c >= 0x300
        && ((Spans.isExtender(c) && Character.getType(c) != Character.FORMAT)
            || (c >= 0x1160
                && c <= 0x11ff
                && Character.UnicodeScript.of(before) == Character.UnicodeScript.HANGUL
                && Character.isLetter(before)));
  }

  private enum Hyphen {
    /** It only breaks a word, as in "re-viewed". */
    BREAK,
    /** It is a compound's own, as in "royalty-free". */
    OWN,
    /** A space follows it, as in "pre- and post-war". */
    SUSPENDED
  }

  private Hyphen judge(int hyphen, int next, WordKnowledge vocabulary) {
    int start = hyphen;
    int end = next;
    while (start > 0 && isWordPart(original.charAt(start - 1))) {
      start--;
    }
    while (end < original.length() && isWordPart(original.charAt(end))) {
      end++;
    }
    String left = NormalForm.letters(original.substring(start, hyphen));
    String right = NormalForm.letters(original.substring(next, end));
    if (original.charAt(hyphen) == NormalForm.SOFT_HYPHEN) {
      return Hyphen.BREAK;
    }
    char before = original.charAt(hyphen - 1);
    char after = original.charAt(next);
    if (left.isEmpty()
        || !Character.isLetter(left.charAt(0))
        || Character.isDigit(left.charAt(left.length() - 1))
        || Character.isDigit(after)
        || Character.isUpperCase(before) != Character.isUpperCase(after)) {
      return Hyphen.OWN;
    }
    // An address is broken only at its own hyphens.
    if (start > 0
        && "/@".indexOf(original.charAt(start - 1)) >= 0
        && original.lastIndexOf('.', start) > original.lastIndexOf(' ', start)) {
      return Hyphen.OWN;
    }
    if (vocabulary.knows(hash(left + right))) {
      return Hyphen.BREAK;
    }
    if (TokenLexicon.isConjunction(TokenLexicon.tag(vocabulary.lexicon(), hash(right)))
        && original.startsWith(" ", end)) {
      return Hyphen.SUSPENDED;
    }
    boolean chain = original.startsWith("-", start - 1) || original.startsWith("-", end);
    boolean words = vocabulary.knows(hash(left)) && vocabulary.knows(hash(right));
    // Any two letters are some abbreviation or word, and more likely a syllable.
    return words && (chain || Math.min(left.length(), right.length()) > 2)
        ? Hyphen.OWN
        : Hyphen.BREAK;
  }

  private static long hash(String word) {
    return Hashing.folded(word, 0, word.length());
  }

  /** Where what starts here starts in the original. */
  int start(int index) {
    return bounds.isEmpty() ? index : bounds.getInt(2 * index);
  }

  /** Where what ends here ends in the original. */
  int end(int index) {
    return bounds.isEmpty() ? index : bounds.getInt(2 * index - 1);
  }

  boolean isChanged() {
    return !bounds.isEmpty();
  }
}
