package dev.graft.tokenize;

import dev.graft.format.ParagraphReader;
import dev.graft.text.NormalForm;
import dev.graft.text.Sentence;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;

/** Finds the abbreviations of unlabelled text by the tests of Punkt (Kiss and Strunk 2006). */
public final class AbbreviationFinder {
  /** Punkt's thresholds, for an abbreviation and for a collocation. */
  private static final double ABBREVIATION = 0.3;

  private static final double COLLOCATION = 7.88;

  /** A word seen once with a stop may have ended its sentence. */
  private static final int LEAST = 2;

  private static final int MOST_WORDS = 3_000_000;

  /** One word's occurrences. */
  private static final class Counts {
    int length;
    int stops;
    int bare;
    int lower;

    /** Stops before what cannot start a sentence. */
    int inner;

    int afterOrdinal;
  }

  private final Tokenizer tokenizer;
  private final StringBuilder paragraph = new StringBuilder();

  private final Long2ObjectOpenHashMap<Counts> words = new Long2ObjectOpenHashMap<>();
  private long tokens;
  private long stops;
  private long ordinals;

  public AbbreviationFinder(Tokenizer tokenizer) {
    this.tokenizer = tokenizer;
  }

  /** Takes the text's next sentence, however it was cut. */
  public void add(Sentence sentence) {
    if (GoldText.startsParagraph(sentence) || paragraph.length() > ParagraphReader.MAX_LENGTH) {
      endParagraph();
    }
    paragraph.append(sentence.text()).append(' ');
  }

  /** Whether more text would add little. */
  public boolean hasEnough() {
    return tokens >= MOST_WORDS;
  }

  private void endParagraph() {
    String text = NormalForm.signs(NormalForm.letters(paragraph.toString()));
    add(TokenBreaks.tokens(text, tokenizer.vocabulary, Chooser.of(tokenizer.tokenModel)));
    paragraph.setLength(0);
  }

  /** The tokens have their stops split off. */
  private void add(Spans text) {
    for (int i = 0; i < text.size(); i++) {
      if (Character.isLetterOrDigit(text.first(i))) {
        boolean stop = text.touchesNext(i) && text.is(i + 1, '.');
        tokens++;
        stops += stop ? 1 : 0;
        if (text.kind(i) != '0') {
          count(text, i, stop);
        }
      }
    }
  }

  private void count(Spans text, int i, boolean stop) {
    Counts counts = words.computeIfAbsent(text.word(i), key -> new Counts());
    counts.length = text.length(i);
    counts.stops += stop ? 1 : 0;
    counts.bare += stop ? 0 : 1;
    counts.lower += text.kind(i) == 'a' ? 1 : 0;
    counts.inner += stop && "a,;:)".indexOf(text.kind(i + 2)) >= 0 ? 1 : 0;

    // A number that opens its sentence is an item's.
    if (text.is(i - 1, '.')
        && text.kind(i - 2) == '0'
        && text.length(i - 2) <= 2
        && text.kind(i - 3) == 'a') {
      counts.afterOrdinal++;
      ordinals++;
    }
  }

  /** How many abbreviations the text has shown. */
  public long count() {
    endParagraph();
    return words.values().stream().filter(this::isAbbreviation).count();
  }

  /** A tokenizer that also knows what the text has shown. */
  public Tokenizer teach(Tokenizer prior) {
    endParagraph();
    LongSet found = new LongOpenHashSet(prior.vocabulary.abbreviations().keys);
    words.forEach(
        (word, counts) -> {
          if (isAbbreviation(counts)) {
            found.add((long) word);
          }
          if (followsOrdinals(counts)) {
            found.add(~word);
          }
        });
    return prior.with(new Abbreviations(found));
  }

  /**
   * The log-likelihood ratio of "always with a stop" to chance, scaled for length and exceptions.
   */
  private boolean isAbbreviation(Counts word) {
    double chance = Math.min(0.5, (double) stops / tokens);
    double ratio =
        2 * (likelihood(word.stops, word.bare, 0.99) - likelihood(word.stops, word.bare, chance));
    // Punkt's penalty grows with every exception, which in a large text leaves nothing.
    double exceptions = word.bare * Math.min(1, 20.0 / Math.max(1, word.stops));
    boolean scored =
        ratio * Math.exp(-word.length) * Math.pow(word.length, -exceptions) >= ABBREVIATION;
    boolean rare =
        word.inner >= LEAST && 2 * word.inner >= word.stops && word.stops > 2 * word.bare;
    return word.stops >= LEAST && (scored || rare);
  }

  private boolean followsOrdinals(Counts word) {
    int all = word.stops + word.bare;
    int others = all - word.afterOrdinal;
    double own = Math.min(0.99, (double) word.afterOrdinal / all);
    double chance = (double) ordinals / tokens;
    return word.afterOrdinal >= LEAST
        && word.lower == 0
        && own > Math.max(chance, 0.1)
        && 2
                * (likelihood(word.afterOrdinal, others, own)
                    - likelihood(word.afterOrdinal, others, chance))
            >= COLLOCATION;
  }

  private static double likelihood(int with, int without, double probability) {
    return with * Math.log(probability) + without * Math.log(1 - probability);
  }
}
