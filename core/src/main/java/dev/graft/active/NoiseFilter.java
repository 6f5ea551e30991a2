package dev.graft.active;

import dev.graft.pipeline.Model;
import dev.graft.pipeline.Spellings;
import dev.graft.pipeline.WordCounts;
import dev.graft.text.MultiwordToken;
import dev.graft.text.Sentence;
import dev.graft.text.Tokens;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Recognises the junk that Attardi et al. (2011) discarded by hand. It has no word lists: what it
 * knows of the language is the word and letter counts of the model's training data.
 */
final class NoiseFilter {
  /** Fewer training words than this do not show what the language looks like. */
  private static final int MIN_SOURCE_WORDS = 20_000;

  /** The relative frequency of the function words that nearly every clause has. */
  private static final double COMMON = 1.5e-3;

  /** Rarer words than this are as likely to be quoted from another language. */
  private static final double KNOWN = 2e-5;

  private static final int SHORT_WORD = 4;

  /** The log odds against the model's language from which a sentence is dropped. */
  private static final double FOREIGN = 2;

  /** The marks that end a sentence in widely used scripts, and closing quotes. */
  private static final Pattern FULL_STOP = Pattern.compile("[.!?…。！？؟।\"”»]+");

  private final WordCounts source;
  private final Spellings spellings;

  NoiseFilter(Model model) {
    source = model.sourceWords();
    spellings = model.spellings();
  }

  /** What kind of junk a sentence is, or null if it is none. */
  @Nullable Dropped judge(Sentence sentence) {
    boolean informed = source.total() >= MIN_SOURCE_WORDS;
    List<MultiwordToken> all = Tokens.of(sentence);
    int tokens = all.size();
    boolean lettered = false;
    int words = 0;
    int neighbours = 0;
    int common = 0;
    double foreign = 0;
    Set<String> unknown = new HashSet<>();
    boolean afterWord = false;
    boolean afterNumber = false;
    for (MultiwordToken token : all) {
      String form = token.form();
      int letters = 0;
      for (int i = 0; i < form.length(); i++) {
        letters += Character.isAlphabetic(form.codePointAt(i)) ? 1 : 0;
      }
      boolean word = letters > 0 && 2 * letters >= form.length();
      lettered |= letters > 0;
      words += word ? 1 : 0;
      neighbours += word && afterWord ? 1 : 0;
      afterWord = word;
      if (informed && letters == form.length()) {
        double frequency = source.count(form) / (double) source.total();
        common += frequency >= COMMON ? 1 : 0;
        // Units belong to no language, and an "et al." is no more foreign for being repeated.
        boolean unit = afterNumber && letters < SHORT_WORD;
        if (frequency >= KNOWN || (!unit && unknown.add(form))) {
          foreign += evidence(form, frequency);
        }
      }
      afterNumber = letters == 0 && form.chars().anyMatch(Character::isDigit);
    }
    if (!lettered) {
      return Dropped.NO_LETTERS;
    }
    if (foreign >= FOREIGN && 2 * words > tokens) {
      return Dropped.OTHER_LANGUAGE;
    }
    // Prose that is thick with citations and figures still has function words and a full stop.
    boolean ended = FULL_STOP.matcher(all.get(tokens - 1).form()).matches();
    boolean unconnected = informed && common <= tokens / 16;
    double least = unconnected ? (ended ? 0.4 : 0.72) : 0.25;
    boolean cells = !ended && tokens >= 5 && neighbours == 0;
    return cells || (tokens >= (ended ? 7 : 4) && words < least * tokens) ? Dropped.LIST_ROW : null;
  }

  /**
   * Rough log odds of another language for one word. A new domain brings names and long terms, but
   * hardly any short words in lower case; another language brings many. Short words that the source
   * has now and then are shared by many languages.
   */
  private double evidence(String word, double frequency) {
    boolean isShort = word.length() <= SHORT_WORD;
    if (word.length() == 1 && word.charAt(0) < 0x80) {
      return 0;
    }
    if (frequency >= KNOWN) {
      boolean function = frequency >= COMMON;
      return function ? (word.length() > 2 ? -2.5 : -1) : word.length() < SHORT_WORD ? -0.2 : -1.2;
    }
    double odd = Math.max(-1, Math.min(2.5, 0.4 + 0.3 * word.length() - 0.5 * spellings.fit(word)));
    if (!word.equals(word.toLowerCase(Locale.ROOT))) {
      return odd / 2;
    }
    // Technical terms are oddly spelt too, so a long word says more for the language than against.
    return isShort ? odd + 1 : Math.min(odd, 0.6 * odd);
  }
}
