package dev.graft.eval;

import dev.graft.error.DataException;
import dev.graft.text.Printable;
import dev.graft.text.Sentence;
import dev.graft.text.Surface;
import dev.graft.text.Trees;
import java.util.Iterator;
import java.util.List;

/**
 * Cuts a gold and a system file wherever both end a sentence, so that neither has to fit in memory,
 * and names the first place where their texts differ.
 */
final class Passages {
  /** The same characters in both files. */
  record Pair(Passage gold, Passage system) {}

  private final Iterator<Sentence> gold;
  private final Iterator<Sentence> system;
  private final Scorer scorer;

  Passages(Iterator<Sentence> gold, Iterator<Sentence> system, Scorer scorer) {
    this.gold = gold;
    this.system = system;
    this.scorer = scorer;
  }

  boolean hasNext() {
    if (gold.hasNext() != system.hasNext()) {
      boolean inGold = gold.hasNext();
      throw endsEarly((inGold ? gold : system).next(), 1, inGold);
    }
    return gold.hasNext();
  }

  Pair next() {
    Sentence first = nextGold();
    Sentence second = system.next();
    if (scorer != Scorer.CONLL_2018) {
      requireSameWords(first, second);
      return pair(wordsOnly(first), wordsOnly(second));
    }
    Pair pair = pair(first, second);
    if (pair.gold.characters.compareTo(pair.system.characters) != 0
        && first.multiwordTokens().isEmpty() != second.multiwordTokens().isEmpty()
        && firstDifference(first, second) == 0) {
      // A format without ranges has "di la" and has lost "della", but its words can be scored.
      return pair(wordsOnly(first), wordsOnly(second));
    }
    int compared = 0;
    while (true) {
      compared = compare(pair, compared);
      int surplus = pair.gold.characters.length() - pair.system.characters.length();
      if (surplus == 0) {
        return pair;
      }
      if (!(surplus > 0 ? system : gold).hasNext()) {
        AlignedWord word = (surplus > 0 ? pair.gold : pair.system).wordAt(compared);
        throw endsEarly(word.sentence, word.id, surplus > 0);
      }
      if (surplus > 0) {
        pair.system.add(system.next());
      } else {
        pair.gold.add(nextGold());
      }
    }
  }

  private Sentence nextGold() {
    Sentence sentence = gold.next();
    Trees.check(sentence);
    return sentence;
  }

  private Pair pair(Sentence first, Sentence second) {
    Pair pair = new Pair(new Passage(scorer), new Passage(scorer));
    pair.gold.add(first);
    pair.system.add(second);
    return pair;
  }

  private static Sentence wordsOnly(Sentence sentence) {
    return sentence.toBuilder().multiwordTokens(List.of()).build();
  }

  /** Checks the characters that both sides have, from an index on, and gives their number. */
  private static int compare(Pair pair, int from) {
    StringBuilder expected = pair.gold.characters;
    StringBuilder found = pair.system.characters;
    int length = Math.min(expected.length(), found.length());
    for (int i = from; i < length; i++) {
      if (expected.charAt(i) != found.charAt(i)) {
        AlignedWord goldWord = pair.gold.wordAt(i);
        AlignedWord systemWord = pair.system.wordAt(i);
        throw differ(goldWord.sentence, goldWord.id, systemWord.sentence, systemWord.id, "");
      }
    }
    return length;
  }

  /** The id of the first word that differs or that only one sentence has; 0 if there is none. */
  private static int firstDifference(Sentence first, Sentence second) {
    int shared = Math.min(first.size(), second.size());
    for (int id = 1; id <= shared; id++) {
      if (!first.form(id).equals(second.form(id))) {
        return id;
      }
    }
    return first.size() == second.size() ? 0 : shared + 1;
  }

  private void requireSameWords(Sentence first, Sentence second) {
    int id = firstDifference(first, second);
    if (id > 0) {
      String hint = "; " + scorer + " scores need the same words in the same sentences";
      throw differ(first, id, second, id, hint);
    }
  }

  private static DataException differ(
      Sentence gold, int goldId, Sentence system, int systemId, String hint) {
    return system.error(
        Math.min(systemId, system.size()),
        "the files first differ here: the system has "
            + quote(system, systemId)
            + " where "
            + gold.origin().file()
            + ":"
            + gold.origin().line(Math.min(goldId, gold.size()))
            + " has "
            + quote(gold, goldId)
            + hint);
  }

  private static DataException endsEarly(Sentence longer, int id, boolean inGold) {
    return longer.error(
        id,
        "the files first differ here: the "
            + (inGold ? "system" : "gold")
            + " file ends before "
            + quote(longer, id));
  }

  private static String quote(Sentence sentence, int first) {
    if (first > sentence.size()) {
      return "the end of the sentence";
    }
    return Printable.quote(new Surface(sentence).text(first, sentence.size()));
  }
}
