package dev.graft.srl;

import dev.graft.neural.Buffer;
import dev.graft.neural.Dense;
import dev.graft.neural.KMeans;
import dev.graft.store.SectionReader;
import dev.graft.store.SectionWriter;
import dev.graft.text.Proposition;
import dev.graft.text.Sentence;
import dev.graft.text.WordVectors;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns an encoder's vectors into features of a linear model: the clusters that are nearest to a
 * word in its context. They let a word that training lacked share in what was learnt of its like.
 */
record Clusters(Dense scores) {
  static final int NEAREST = 3;

  private static final int SAMPLE = 20_000;

  /** Up to so many clusters of a sample of the predicates and arguments; null if there are none. */
  static @Nullable Clusters learn(List<Sentence> data, int most) {
    record Word(WordVectors vectors, int id) {}
    List<Word> words = new ArrayList<>();
    for (Sentence sentence : data) {
      WordVectors vectors = sentence.vectors();
      if (vectors != null && most > 0) {
        sentence.propositions().stream()
            .flatMap(
                proposition ->
                    Stream.concat(
                        Stream.of(proposition.predicate()),
                        proposition.arguments().stream().map(Proposition.Argument::word)))
            .distinct()
            .forEach(id -> words.add(new Word(vectors, id)));
      }
    }
    if (words.isEmpty()) {
      return null;
    }
    int width = words.get(0).vectors.width();
    int count = Math.min(SAMPLE, words.size());
    float[] points = new float[count * width];
    for (int i = 0; i < count; i++) {
      Word word = words.get((int) ((long) i * words.size() / count));
      word.vectors.copyTo(word.id - 1, points, i * width);
    }
    // With a few words a cluster, the centroids would only be those words.
    int clusters = Math.max(NEAREST, Math.min(most, count / 20));
    return new Clusters(KMeans.fit(points, width, clusters, new SplittableRandom(0)));
  }

  /** By word id, from 1, each word's nearest clusters. */
  int[][] of(Sentence sentence) {
    int width = scores.inputs();
    WordVectors vectors = sentence.vectors(width);
    float[] input = new float[sentence.size() * width];
    for (int word = 0; word < sentence.size(); word++) {
      vectors.copyTo(word, input, word * width);
    }
    float[] all = scores.forward(sentence.size(), input, new Buffer());
    int[][] nearest = new int[sentence.size() + 1][NEAREST];
    for (int id = 1; id <= sentence.size(); id++) {
      for (int rank = 0; rank < NEAREST; rank++) {
        nearest[id][rank] = KMeans.takeNearest(all, id - 1, scores.outputs());
      }
    }
    return nearest;
  }

  void write(SectionWriter out) {
    out.writeInt(scores.inputs());
    scores.write(out);
  }

  static Clusters read(SectionReader in) {
    return new Clusters(Dense.read(in, in.readInt()));
  }
}
