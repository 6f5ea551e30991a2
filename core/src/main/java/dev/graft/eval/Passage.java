package dev.graft.eval;

import dev.graft.text.MultiwordToken;
import dev.graft.text.Sentence;
import dev.graft.text.Tokens;
import java.util.ArrayList;
import java.util.List;

/** Consecutive sentences of one file, as spans of their characters without the spaces. */
final class Passage {
  final StringBuilder characters = new StringBuilder();
  final List<Sentence> sentences = new ArrayList<>();
  final List<AlignedWord> words = new ArrayList<>();

  /** Where each token ends; it starts where the one before it ends. */
  final List<Integer> tokenEnds = new ArrayList<>();

  final List<Integer> sentenceEnds = new ArrayList<>();
  private final Scorer scorer;

  Passage(Scorer scorer) {
    this.scorer = scorer;
  }

  void add(Sentence sentence) {
    int before = words.size();
    for (MultiwordToken token : Tokens.of(sentence)) {
      int start = characters.length();
      characters.append(withoutSpaces(token.form()));
      int end = characters.length();
      tokenEnds.add(end);
      boolean multiword = token.last() > token.first();
      for (int id = token.first(); id <= token.last(); id++) {
        words.add(
            new AlignedWord(
                sentence, id, before + id, start, end, multiword, scorer.relation(sentence, id)));
      }
    }
    for (AlignedWord word : words.subList(before, words.size())) {
      if (word.head() > 0 && word.head() <= sentence.size()) {
        word.parent = words.get(before + word.head() - 1);
        word.parent.children.add(word);
      }
    }
    sentences.add(sentence);
    sentenceEnds.add(characters.length());
  }

  static String withoutSpaces(String form) {
    for (int i = 0; i < form.length(); i++) {
      if (Character.getType(form.charAt(i)) == Character.SPACE_SEPARATOR) {
        return form.replaceAll("\\p{Zs}", "");
      }
    }
    return form;
  }

  /** The first word whose token holds this character; past the end, the last word. */
  AlignedWord wordAt(int character) {
    int low = 0;
    int high = words.size() - 1;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (words.get(middle).end > character) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return words.get(low);
  }
}
