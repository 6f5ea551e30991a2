package dev.graft.srl;

import static dev.graft.learn.Hashing.mix;

import dev.graft.learn.Hashing;
import dev.graft.learn.linear.FeatureBuffer;
import dev.graft.math.Softmax;

/** The features that decide the roles of one predicate's candidates. Part of the model format. */
final class RoleFeatures {
  private static final long SUBJECT = 1;

  /** The first template over clusters, clear of the others. */
  private static final int CLUSTERS = 100;

  private static final int VOTED = 110;

  private final Words w;
  private final Candidates candidates;
  private final int predicate;
  private final long roleset;
  private final long number;
  private final long signature;

  /** The subject of the predicate, or else of its lowest ancestor that has one. */
  private final int nearestSubject;

  RoleFeatures(Words words, Candidates candidates, Roleset roleset) {
    w = words;
    this.candidates = candidates;
    predicate = candidates.ancestors[0];
    this.roleset = Hashing.of(roleset.id());
    number = roleset.numberHash();
    signature = roleset.signature();
    int top = predicate;
    for (int up = 0; up < Candidates.MAX_UP && top != 0 && w.subject[top] == 0; up++) {
      top = w.head[top];
    }
    nearestSubject = w.subject[top];
  }

  void add(int index, FeatureBuffer f) {
    int p = predicate;
    int a = candidates.word(index);
    int up = candidates.up(index);
    int down = candidates.down(index);
    if (candidates.votes != null) {
      float[] votes = candidates.votes[a];
      HeadScores.add(votes, f);
      // With this, a few corrections can renumber a roleset's roles.
      f.add(VOTED, roleset, Softmax.argmax(votes, votes.length));
    }
    if (a == p) {
      f.add(0, w.pos[p]);
      f.add(1, roleset);
      return;
    }
    int top = candidates.ancestors[up];
    long path = up * 4L + down;
    long basePath = path;
    for (int i = 0; i < up; i++) {
      path = mix(path, w.relation[candidates.ancestors[i]]);
      basePath = mix(basePath, w.baseRelation[candidates.ancestors[i]]);
    }
    for (int i = 0, word = a; i < down; i++, word = w.head[word]) {
      path = mix(path, w.relation[word]);
      basePath = mix(basePath, w.baseRelation[word]);
    }
    int side = a < p ? 0 : 1;
    long pos = w.pos[p];
    long voice = mix(pos, w.voice[p]);
    long lemma = w.lemma[a];
    long marker = w.marker[a];
    long relation = down == 0 ? 0 : w.relation[a];
    long place = mix(path, side);
    long slot = mix(place, marker);
    long function =
        a == nearestSubject ? SUBJECT : down == 0 ? path : mix(relation, up + down > 1 ? 1 : 0);
    int first = w.firstChild[a] < a ? w.firstChild[a] : 0;
    int last = w.lastChild[a] > a ? w.lastChild[a] : 0;

    int t = 2;
    f.add(t++, place, voice);
    f.add(t++, place, voice, w.tag[p]);
    f.add(t++, basePath, side, marker, pos);
    f.add(t++, basePath, pos, w.predicate[a], number);
    f.add(t++, path, w.tag[a], pos);
    f.add(t++, place, w.valency[p], voice);
    f.add(t++, function, voice, w.valency[p]);
    f.add(t++, up * 4 + down, side, distance(a - p), pos);

    f.add(t++, roleset, up * 4 + down);
    f.add(t++, roleset, place, voice);
    f.add(t++, roleset, function, w.voice[p]);
    f.add(t++, roleset, function, w.valency[p]);
    f.add(t++, roleset, marker, down == 0 ? 0 : w.baseRelation[a]);
    f.add(t++, roleset, lemma);
    f.add(t++, roleset, w.pos[a], side);
    f.add(t++, w.lemma[p], slot);

    if (signature != 0) {
      f.add(t, signature, function, voice);
      f.add(t + 1, signature, marker, relation);
      f.add(t + 2, signature, up * 4 + down);
    }
    t += 3;

    f.add(t++, lemma);
    f.add(t++, lemma, basePath);
    f.add(t++, lemma, marker, pos);
    f.add(t++, w.form[a], side, up * 4 + down);
    f.add(t++, marker, w.tag[a], relation);
    f.add(t++, w.suffix(a, 2), relation, w.pos[a]);
    f.add(t++, w.lemma[first], relation);
    f.add(t++, w.lemma[last], relation);
    f.add(t++, w.valency[a], marker, place);
    f.add(t++, w.relation[w.previousSibling[a]], place);
    f.add(t++, w.relation[w.nextSibling[a]], place);
    f.add(t++, place, w.relation[p], w.marker[p]);
    f.add(t++, function, w.relation[p], w.lemma[w.head[p]]);
    f.add(t++, marker, w.lemma[a - 1], relation);
    if (w.clusters != null) {
      for (int rank = 0; rank < Clusters.NEAREST; rank++) {
        f.add(CLUSTERS, w.clusters[a][rank], marker);
        f.add(CLUSTERS + 1, w.clusters[a][rank], function, w.voice[p]);
        f.add(CLUSTERS + 2, w.clusters[p][rank], slot, w.voice[p]);
      }
    }
    if (w.feats[a] != 0) {
      f.add(t, w.feats[a], function);
    }
    t++;

    if (up > 0) {
      int below = candidates.ancestors[up - 1];
      int opener = w.firstChild[p] < p ? w.firstChild[p] : 0;
      int subjects = (w.subject[p] == 0 ? 0 : 1) + (a == nearestSubject ? 2 : 0);
      f.add(t++, path, w.lemma[top]);
      f.add(t++, place, w.valency[top], subjects);
      f.add(t++, path, w.lemma[opener], w.relation[opener]);
      f.add(t++, path, w.marker[below], w.tag[below], subjects);
      f.add(t++, relation, w.lemma[top], w.lemma[p]);
      f.add(t++, function, w.relation[p], w.subject[p] == 0 ? 0 : 1, roleset);
      f.add(t++, relation, w.lemma[top], subjects, pos);
      f.add(t++, basePath, subjects, pos, w.predicate[top]);
      f.add(t++, path, w.form[p - 1], w.tag[p]);
    } else if (down == 2) {
      f.add(t + 9, path, w.lemma[w.head[a]]);
    }
  }

  private static int distance(int offset) {
    int words = Math.abs(offset);
    return words < 4 ? words : words < 7 ? 4 : words < 12 ? 5 : 6;
  }
}
