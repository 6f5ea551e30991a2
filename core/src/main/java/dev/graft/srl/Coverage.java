package dev.graft.srl;

import dev.graft.learn.Hashing;
import dev.graft.stage.Request;
import dev.graft.text.Sentence;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/**
 * Which words a corpus has decided on. Some corpora label only verbs, or only 30 of them, and their
 * silence on another word does not say that it is no predicate.
 */
interface Coverage {
  /** The share of a word class's expected lemmas that a corpus labels if it means to label all. */
  double EXHAUSTIVE = 0.8;

  /** Fewer lemmas than this do not show what a corpus means to label. */
  int MIN_LEMMAS = 20;

  Coverage COMPLETE =
      sentence -> {
        boolean[] known = new boolean[sentence.size() + 1];
        Arrays.fill(known, true);
        return known;
      };

  /** For each word id, whether the corpus says if it is a predicate. */
  boolean[] known(Sentence sentence);

  /**
   * Judges a corpus against a source model. An unlabelled word is no predicate if its lemma is
   * labelled elsewhere, if its word class is labelled throughout, or if the class is labelled at
   * all and the model agrees.
   */
  static Coverage of(List<Sentence> data, RoleLabeller source) {
    LongSet labelledClasses = new LongOpenHashSet();
    LongSet labelledLemmas = new LongOpenHashSet();
    SenseLexicon lexicon = source.inventory().lexicon();
    List<Words> sentences = data.stream().map(s -> new Words(s, Set.of(), lexicon)).toList();
    for (Words words : sentences) {
      words
          .sentence
          .propositions()
          .forEach(
              p -> {
                labelledClasses.add(words.pos[p.predicate()]);
                labelledLemmas.add(lemma(words, p.predicate()));
              });
    }
    LongSet expected = new LongOpenHashSet();
    Long2IntOpenHashMap expectedByClass = new Long2IntOpenHashMap();
    Long2IntOpenHashMap labelledByClass = new Long2IntOpenHashMap();
    Analyser finder = new Analyser(source, Request.DEFAULT);
    for (Words words : sentences) {
      for (int id : finder.predicates(words)) {
        if (expected.add(lemma(words, id))) {
          expectedByClass.addTo(words.pos[id], 1);
          labelledByClass.addTo(words.pos[id], labelledLemmas.contains(lemma(words, id)) ? 1 : 0);
        }
      }
    }
    return sentence -> {
      Words words = new Words(sentence, Set.of(), lexicon);
      boolean[] known = new boolean[words.size + 1];
      for (int id = 1; id <= words.size; id++) {
        long pos = words.pos[id];
        known[id] =
            labelledLemmas.contains(lemma(words, id))
                || (labelledClasses.contains(pos) && !expected.contains(lemma(words, id)))
                || labelledByClass.get(pos)
                    >= EXHAUSTIVE * Math.max(MIN_LEMMAS, expectedByClass.get(pos));
      }
      return known;
    };
  }

  private static long lemma(Words words, int id) {
    return Hashing.mix(words.lemma[id], words.pos[id]);
  }
}
