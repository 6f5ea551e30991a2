package dev.graft.active;

import dev.graft.pipeline.WordCounts;
import dev.graft.text.MultiwordToken;
import dev.graft.text.Sentence;
import dev.graft.text.Tokens;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Recognises the junk that Attardi et al. (2011) discarded by hand. It has no word lists: what it
 * knows of the language is the word counts of the model's training data.
 */
final class NoiseFilter {
  /** Fewer training words than this do not show what the language looks like. */
  private static final int MIN_SOURCE_WORDS = 20_000;

  /** The relative frequency of the function words that nearly every clause has. */
  private static final double COMMON = 1e-3;

  /** Rarer words than this are as likely to be quoted from another language. */
  private static final double KNOWN = 2e-5;

  private static final int SHORT_WORD = 4;

  /** The log odds against the model's language from which a sentence is dropped. */
  private static final double FOREIGN = Double.parseDouble(System.getProperty("foreign", "4"));

  private final WordCounts source;

  NoiseFilter(WordCounts source) {
    this.source = source;
  }

  /** What kind of junk a sentence is, or null if it is none. */
  @Nullable Dropped judge(Sentence sentence) {
    boolean informed = source.total() >= MIN_SOURCE_WORDS;
    int tokens = 0;
    int lettered = 0;
    int words = 0;
    int common = 0;
    double foreign = 0;
    for (MultiwordToken token : Tokens.of(sentence)) {
      String form = token.form();
      tokens++;
      int letters = 0;
      for (int i = 0; i < form.length(); i++) {
        letters += Character.isAlphabetic(form.codePointAt(i)) ? 1 : 0;
      }
      lettered += letters > 0 ? 1 : 0;
      words += 2 * letters >= form.length() && letters > 0 ? 1 : 0;
      if (informed && letters == form.length()) {
        double frequency = source.count(form) / (double) source.total();
        common += frequency >= COMMON && letters > 1 ? 1 : 0;
        foreign += evidence(form, frequency);
      }
    }
    if (lettered == 0) {
      return Dropped.NO_LETTERS;
    }
    if (foreign >= FOREIGN && 2 * words > tokens) {
      return Dropped.OTHER_LANGUAGE;
    }
    // Prose that is thick with citations and figures still has its function words.
    double share = words / (double) tokens;
    boolean unconnected = informed && common <= tokens / 16;
    return (tokens >= 4 && share < 0.25) || (tokens >= 5 && unconnected && share <= 0.6)
        ? Dropped.LIST_ROW
        : null;
  }

  /**
   * Rough log odds of another language for one word. A new domain brings names and long terms, but
   * hardly any short words in lower case; another language brings many.
   */
  private static double evidence(String word, double frequency) {
    boolean isShort = word.length() <= SHORT_WORD;
    if (word.length() == 1 && word.charAt(0) < 0x80) {
      return 0;
    }
    if (frequency >= KNOWN) {
      return !isShort ? -2 : frequency >= COMMON && word.length() > 2 ? -2.5 : -0.7;
    }
    if (!word.equals(word.toLowerCase(Locale.ROOT))) {
      return 0.2;
    }
    return isShort ? 2 : word.length() > 9 ? 0.5 : 0.9;
  }
}
