package dev.graft.srl;

import dev.graft.learn.linear.FeatureBuffer;

/** The features that decide whether a word is a predicate. Part of the model format. */
final class PredicateFeatures {
  private PredicateFeatures() {}

  static void add(Words w, int id, SenseLexicon lexicon, FeatureBuffer f) {
    long pos = w.pos[id];
    long lemma = w.lemma[id];
    long relation = w.relation[id];
    int head = w.head[id];
    int kinds = 0;
    for (SenseLexicon.Sense sense : lexicon.senses(lemma)) {
      kinds |= sense.particle() == 0 ? sense.kinds() : 0;
    }
    int t = 0;
    f.add(t++, pos);
    f.add(t++, w.tag[id], relation);
    f.add(t++, lemma);
    f.add(t++, lemma, pos);
    f.add(t++, w.form[id], pos);
    f.add(t++, lemma, relation);
    f.add(t++, pos, kinds);
    f.add(t++, pos, w.suffix(id, 3));
    f.add(t++, pos, w.suffix(id, 4));
    f.add(t++, pos, relation, w.pos[head]);
    f.add(t++, pos, relation, w.lemma[head]);
    f.add(t++, pos, w.voice[id], w.valency[id]);
    f.add(t++, lemma, w.form[id + 1]);
    for (int child = w.firstChild[id]; child != 0; child = w.nextSibling[child]) {
      f.add(t, pos, w.relation[child], w.marker[child]);
      f.add(t + 1, pos, w.relation[child], w.lemma[child]);
      f.add(t + 2, lemma, w.relation[child]);
    }
    if (w.reading != null) {
      HeadScores.add(w.reading.predicates().of(id), f);
    }
    if (w.clusters != null) {
      for (int cluster : w.clusters[id]) {
        f.add(t + 3, cluster, pos);
      }
    }
  }
}
