package dev.graft.srl;

import dev.graft.learn.linear.Chain;
import dev.graft.stage.Request;
import dev.graft.text.Marks;
import dev.graft.text.Sentence;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Which words a corpus has decided on, as a model's own predicates show. Some corpora label only
 * verbs, only 30 of them, or one predicate a sentence, and their silence on another word does not
 * say that it is no predicate.
 */
final class Coverage {
  /** A corpus means to label all predicates if it has this share of the model's, but for a few. */
  private static final double EXHAUSTIVE = 0.6;

  private static final int FEW = 2;

  /** A word class is left out on purpose if this many of its lemmas are found and none labelled. */
  private static final int MIN_LEMMAS = 5;

  private final List<Words> sentences;

  /** For each sentence, the model's predicates that it lacks. */
  private final List<BitSet> missing = new ArrayList<>();

  private final Map<Long, Set<Long>> omittedClasses = new HashMap<>();
  private final boolean exhaustive;

  Coverage(List<Sentence> data, RoleLabeller model) {
    Analyser finder = new Analyser(model, Request.DEFAULT);
    sentences = data.stream().map(each -> model.inventory().words(each, Set.of())).toList();
    Set<Long> labelledClasses = new HashSet<>();
    int found = 0;
    int kept = 0;
    for (Words words : sentences) {
      BitSet own = new BitSet();
      missing.add(own);
      int[] gold = Gold.predicates(words.sentence);
      words
          .sentence
          .propositions()
          .forEach(each -> labelledClasses.add(words.pos[each.predicate()]));
      for (int id : finder.predicates(words)) {
        if (gold[id] != Chain.UNKNOWN && !isSpokenFor(words.sentence, id)) {
          own.set(id, gold[id] == 0);
          if (isPartial(words.sentence)) {
            continue;
          }
          found++;
          kept += gold[id];
          omittedClasses
              .computeIfAbsent(words.pos[id], pos -> new HashSet<>())
              .add(words.lemma[id]);
        }
      }
    }
    exhaustive = kept + FEW > EXHAUSTIVE * found;
    omittedClasses.keySet().removeAll(labelledClasses);
    omittedClasses.values().removeIf(lemmas -> lemmas.size() < MIN_LEMMAS);
  }

  /** Where a model annotated a sentence first, what is missing was deleted. */
  private static boolean isSpokenFor(Sentence sentence, int id) {
    boolean proposed =
        sentence.comment(Marks.UNCHECKED) != null || sentence.comment("selected") != null;
    return (proposed && !isPartial(sentence)) || Gold.isDenied(sentence, id);
  }

  static boolean isPartial(Sentence sentence) {
    return Marks.SOME_PREDICATES.equals(sentence.comment(Marks.PARTIAL));
  }

  /** Whether the lack of a label on a word means that it is no predicate. */
  boolean isDecided(int sentence, int id) {
    Words words = sentences.get(sentence);
    return (exhaustive && !isPartial(words.sentence) && !omittedClasses.containsKey(words.pos[id]))
        || isSpokenFor(words.sentence, id);
  }

  /** Whether to learn it so. Where the model agrees, that only holds it where it was. */
  boolean teaches(int sentence, int id) {
    return !missing.get(sentence).get(id) || isDecided(sentence, id);
  }
}
