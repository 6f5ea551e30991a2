package dev.graft.adapt;

import dev.graft.text.Column;
import dev.graft.text.Sentence;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;

/**
 * Makes more text of a domain by swapping phrases between its parsed sentences (Dehouck and
 * Gómez-Rodríguez 2020). A variant has only words: it is for a teacher to annotate.
 */
public final class Variants {
  private static final int LONGEST_PHRASE = 15;
  private static final int WORDS_PER_SWAP = 6;
  private static final Set<String> FUNCTION_WORDS =
      Set.of("ADP", "AUX", "CCONJ", "DET", "PART", "PUNCT", "SCONJ", "SYM");

  /** Phrases may stand in for each other if their heads agree in all of this. */
  private record Slot(String relation, String upos, String xpos, boolean beforeGovernor) {}

  /** The words {@code first} to {@code last} of a sentence, which are one whole subtree. */
  private record Phrase(Sentence sentence, int first, int last, Slot slot) {}

  private final Map<Slot, List<Phrase>> fillers = new HashMap<>();
  private final Random random;

  public Variants(List<Sentence> parsed, long seed) {
    random = new Random(seed);
    for (Sentence sentence : parsed) {
      phrases(sentence)
          .forEach(
              phrase ->
                  fillers.computeIfAbsent(phrase.slot, slot -> new ArrayList<>()).add(phrase));
    }
  }

  /** A new variant of one of the parsed sentences, which by chance may be no different. */
  public Sentence of(Sentence sentence) {
    List<Phrase> phrases = phrases(sentence);
    Collections.shuffle(phrases, random);
    BitSet replaced = new BitSet();
    Phrase[] inserted = new Phrase[sentence.size() + 1];
    int swaps = Math.min(phrases.size(), 1 + sentence.size() / WORDS_PER_SWAP);
    for (Phrase phrase : phrases.subList(0, swaps)) {
      if (replaced.get(phrase.first, phrase.last + 1).isEmpty()) {
        replaced.set(phrase.first, phrase.last + 1);
        List<Phrase> choices = fillers.getOrDefault(phrase.slot, List.of(phrase));
        inserted[phrase.first] = choices.get(random.nextInt(choices.size()));
      }
    }
    List<String> forms = new ArrayList<>();
    for (int id = 1; id <= sentence.size(); id++) {
      Phrase filler = inserted[id];
      if (filler != null) {
        for (int word = filler.first; word <= filler.last; word++) {
          forms.add(filler.sentence.form(word));
        }
      } else if (!replaced.get(id)) {
        forms.add(sentence.form(id));
      }
    }
    return Sentence.of(forms.toArray(String[]::new))
        .origin(sentence.origin().file(), sentence.origin().line(1))
        .build();
  }

  /**
   * The short subtrees without gaps. Those of function words are left: swapping them makes
   * nonsense.
   */
  private static List<Phrase> phrases(Sentence sentence) {
    int size = sentence.size();
    int[] first = new int[size + 1];
    int[] last = new int[size + 1];
    int[] words = new int[size + 1];
    Arrays.fill(first, size);
    for (int id = 1; id <= size; id++) {
      // A short phrase is no deeper than it is long, so its words need climb no further.
      for (int up = id, steps = 0;
          up > 0 && steps <= LONGEST_PHRASE;
          up = sentence.head(up), steps++) {
        first[up] = Math.min(first[up], id);
        last[up] = id;
        words[up]++;
      }
    }
    List<Phrase> phrases = new ArrayList<>();
    for (int id = 1; id <= size; id++) {
      String upos = sentence.get(Column.UPOS, id);
      if (sentence.head(id) > 0
          && words[id] <= LONGEST_PHRASE
          && words[id] == last[id] - first[id] + 1
          && !FUNCTION_WORDS.contains(upos)) {
        Slot slot =
            new Slot(
                sentence.get(Column.DEPREL, id),
                upos,
                sentence.get(Column.XPOS, id),
                id < sentence.head(id));
        phrases.add(new Phrase(sentence, first[id], last[id], slot));
      }
    }
    return phrases;
  }
}
