package dev.graft;

import dev.graft.encode.WordEncoder;
import dev.graft.text.Column;
import dev.graft.text.Sentence;
import dev.graft.text.WordVectors;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;

/** An encoder that knows only a word's first two letters. It counts its passes. */
public final class ToyEncoder implements WordEncoder {
  private static final int WIDTH = 20;

  public final AtomicInteger passes = new AtomicInteger();

  public static List<Sentence> encoded(List<Sentence> sentences) {
    ToyEncoder encoder = new ToyEncoder();
    return sentences.stream()
        .map(s -> s.toBuilder().vectors(encoder.encode(List.of(s.column(Column.FORM)))).build())
        .toList();
  }

  @Override
  public String name() {
    return "toy";
  }

  @Override
  public String hash() {
    return "0123456789abcdef";
  }

  @Override
  public int width() {
    return WIDTH;
  }

  @Override
  public WordVectors encode(List<String> words) {
    passes.incrementAndGet();
    float[] vectors = new float[words.size() * WIDTH];
    for (int word = 0; word < words.size(); word++) {
      Random random = new Random((words.get(word) + "  ").substring(0, 2).hashCode());
      for (int i = 0; i < WIDTH; i++) {
        vectors[word * WIDTH + i] = 3 + (float) random.nextGaussian();
      }
    }
    return WordVectors.of(vectors, WIDTH);
  }
}
