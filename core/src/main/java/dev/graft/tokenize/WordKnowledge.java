package dev.graft.tokenize;

import dev.graft.learn.Dictionary;
import dev.graft.learn.Lexicon;

/**
 * What a tokenizer knows of words on their own.
 *
 * @param lexicon see {@link TokenLexicon}
 * @param abbreviations those that unlabelled text has shown
 */
record WordKnowledge(Lexicon lexicon, Dictionary dictionary, Abbreviations abbreviations) {
  WordKnowledge with(Lexicon other) {
    return new WordKnowledge(other, dictionary, abbreviations);
  }

  /** Whether the training data or the word list has a word. */
  boolean knows(long word) {
    return dictionary.kind(word) != 0 || TokenLexicon.stop(lexicon, word) != TokenLexicon.UNKNOWN;
  }

  /** Whether a word has no capital inside a sentence, as far as is known. */
  boolean isCommon(long word) {
    int capital = TokenLexicon.capitalisation(lexicon, word);
    return capital < 0
        ? dictionary.kind(word) == 1
        : capital <= 1 || (capital <= 3 && dictionary.kind(word) == 1);
  }

  /** Whether a word's full stop is mostly its own. */
  boolean isAbbreviation(long word) {
    return TokenLexicon.stop(lexicon, word) == TokenLexicon.ABBREVIATED || abbreviations.has(word);
  }
}
