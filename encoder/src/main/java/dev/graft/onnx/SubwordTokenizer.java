package dev.graft.onnx;

import ai.djl.huggingface.tokenizers.jni.TokenizersLibrary;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Splits words into an encoder's pieces. Safe to share between threads. */
final class SubwordTokenizer {
  /** A longer word, mostly a URL or a rule of dashes, keeps the pieces at its two ends. */
  static final int MOST_PIECES = 8;

  /** WordPiece gives up on a word of more than 100 characters. */
  private static final int MOST_CHARACTERS = 100;

  private static final int MOST_REMEMBERED = 1 << 17;

  /**
   * Stands for a word with no pieces. It is a rare symbol, so most vocabularies call it unknown.
   */
  private static final String UNKNOWN = "\u2370";

  private final TokenizersLibrary library = TokenizersLibrary.LIB;
  private final long tokenizer;
  private final long[] opening;
  private final long[] closing;
  private final Map<String, long[]> remembered = new ConcurrentHashMap<>();

  /** Takes the content of a {@code tokenizer.json}. */
  SubwordTokenizer(String json) {
    NativeLibraries.load();
    tokenizer = library.createTokenizerFromString(json);
    library.disablePadding(tokenizer);
    library.disableTruncation(tokenizer);
    long[] bare = split("a", false);
    long[] framed = split("a", true);
    int start = 0;
    while (framed[start] != bare[0]) {
      start++;
    }
    opening = Arrays.copyOf(framed, start);
    closing = Arrays.copyOfRange(framed, start + bare.length, framed.length);
  }

  /** The pieces before a sentence, such as {@code [CLS]}. */
  long[] opening() {
    return opening;
  }

  /** The pieces after a sentence, such as {@code [SEP]}. */
  long[] closing() {
    return closing;
  }

  /** A word's pieces, from one to {@link #MOST_PIECES}. The caller must not change them. */
  long[] of(String word) {
    String text = shortened(word);
    long[] pieces = remembered.get(text);
    if (pieces == null) {
      pieces = split(text, false);
      pieces = ends(pieces.length == 0 ? split(UNKNOWN, false) : pieces);
      if (remembered.size() >= MOST_REMEMBERED) {
        remembered.clear();
      }
      remembered.put(text, pieces);
    }
    return pieces;
  }

  private static String shortened(String word) {
    if (word.codePointCount(0, word.length()) <= MOST_CHARACTERS) {
      return word;
    }
    return word.substring(0, word.offsetByCodePoints(0, MOST_CHARACTERS / 2))
        + word.substring(word.offsetByCodePoints(word.length(), -MOST_CHARACTERS / 2));
  }

  private static long[] ends(long[] pieces) {
    if (pieces.length <= MOST_PIECES) {
      return pieces;
    }
    int half = MOST_PIECES / 2;
    long[] ends = Arrays.copyOf(pieces, MOST_PIECES);
    System.arraycopy(pieces, pieces.length - half, ends, half, half);
    return ends;
  }

  private long[] split(String word, boolean framed) {
    // Byte-level vocabularies, such as RoBERTa's, know a word's start by the space before it.
    long encoding = library.encode(tokenizer, " " + word, framed);
    try {
      return library.getTokenIds(encoding);
    } finally {
      library.deleteEncoding(encoding);
    }
  }
}
