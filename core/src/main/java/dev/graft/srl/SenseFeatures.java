package dev.graft.srl;

import dev.graft.learn.Hashing;
import dev.graft.learn.linear.Chain;
import dev.graft.learn.linear.FeatureBuffer;
import java.util.ArrayList;
import java.util.List;

/** The choice among a predicate's rolesets, with its features. Part of the model format. */
final class SenseFeatures {
  private static final int WELL_KNOWN = 20;

  private SenseFeatures() {}

  /**
   * A word's senses, less two kinds that are hardly ever right: those that a well-known lemma has
   * never had, and uncommon ones whose particle is missing.
   */
  static List<SenseLexicon.Sense> choices(Words w, int id, SenseLexicon lexicon) {
    List<SenseLexicon.Sense> choices = new ArrayList<>();
    List<SenseLexicon.Sense> senses = lexicon.senses(w.lemma[id]);
    int total = 0;
    for (SenseLexicon.Sense sense : senses) {
      total += sense.count();
    }
    for (SenseLexicon.Sense sense : senses) {
      if (sense.particle() == 0
          ? sense.count() > 0 || total < WELL_KNOWN
          : particle(w, id, sense) != 0 || 4 * sense.count() > total) {
        choices.add(sense);
      }
    }
    return choices;
  }

  /**
   * Adds a position for each choice.
   *
   * @param gold the right roleset, or any other string
   * @param counted whether this very predicate is in the lexicon's counts. It is then taken out, so
   *     that the counts are as reliable in training as on new text.
   */
  static void add(
      Words w,
      int id,
      List<SenseLexicon.Sense> choices,
      SenseLexicon lexicon,
      String gold,
      boolean counted,
      Chain chain) {
    int total = 0;
    for (SenseLexicon.Sense sense : choices) {
      total += count(sense, gold, counted);
    }
    FeatureBuffer f = chain.features();
    for (SenseLexicon.Sense sense : choices) {
      boolean right = sense.roleset().equals(gold);
      int count = count(sense, gold, counted);
      Roleset roleset = lexicon.roleset(sense.roleset());
      long signature = roleset.signature();
      long number = roleset.numberHash();
      int t = 0;
      f.add(t++, magnitude(count), magnitude(total - count));
      f.add(t++, 8 * count / (total + 1));
      f.add(t++, number, Math.min(total, 2));
      f.add(t++, sense.kinds(), w.pos[id]);
      f.add(t++, sense.particle() == 0 ? 0 : 1, w.relation[particle(w, id, sense)]);
      f.add(t++, sense.particle() == 0 ? 0 : particle(w, id, sense) == 0 ? 1 : 2);
      for (int child = w.firstChild[id]; child != 0; child = w.nextSibling[child]) {
        f.add(t, signature, w.relation[child], w.marker[child]);
        f.add(t + 1, number, w.relation[child], w.predicate[child], w.pos[child]);
      }
      if (sense.count() > 0) {
        addContext(w, id, Hashing.of(sense.roleset()), t + 2, f);
      }
      chain.endPosition(null, right ? 1 : 0);
    }
  }

  private static int count(SenseLexicon.Sense sense, String gold, boolean counted) {
    return Math.max(0, sense.count() - (counted && sense.roleset().equals(gold) ? 1 : 0));
  }

  private static void addContext(Words w, int id, long roleset, int t, FeatureBuffer f) {
    int head = w.head[id];
    f.add(t++, roleset);
    f.add(t++, roleset, w.pos[id]);
    f.add(t++, roleset, w.form[id], w.tag[id]);
    f.add(t++, roleset, w.relation[id], w.tag[head]);
    f.add(t++, roleset, w.lemma[head]);
    f.add(t++, roleset, w.valency[id], w.voice[id]);
    f.add(t++, roleset, w.lemma[id - 1]);
    f.add(t++, roleset, w.lemma[id + 1]);
    for (int child = w.firstChild[id]; child != 0; child = w.nextSibling[child]) {
      f.add(t, roleset, w.relation[child], w.marker[child]);
      f.add(t + 1, roleset, w.relation[child], w.pos[child]);
      f.add(t + 2, roleset, w.lemma[child]);
      f.add(t + 3, roleset, w.baseRelation[child], w.predicate[child]);
      f.add(t + 4, roleset, w.relation[child], w.suffix(child, 3));
      if (w.clusters != null) {
        f.add(t + 5, roleset, w.clusters[child][0]);
      }
    }
    if (w.clusters != null) {
      for (int cluster : w.clusters[id]) {
        f.add(t + 6, roleset, cluster);
      }
    }
  }

  /** The word that is a sense's particle here: a child or the next word; or 0. */
  private static int particle(Words w, int id, SenseLexicon.Sense sense) {
    if (sense.particle() == 0) {
      return 0;
    }
    for (int child = w.firstChild[id]; child != 0; child = w.nextSibling[child]) {
      if (w.lemma[child] == sense.particle()) {
        return child;
      }
    }
    return w.lemma[id + 1] == sense.particle() ? id + 1 : 0;
  }

  private static int magnitude(int count) {
    return Math.min(6, Integer.SIZE - Integer.numberOfLeadingZeros(count));
  }
}
