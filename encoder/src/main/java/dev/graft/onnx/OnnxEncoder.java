package dev.graft.onnx;

import ai.onnxruntime.OrtException;
import dev.graft.encode.WordEncoder;
import dev.graft.error.GraftException;
import dev.graft.text.WordVectors;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Gives each word the mean of a transformer's vectors for its pieces. */
final class OnnxEncoder implements WordEncoder {
  /**
   * The most pieces of words in one pass. With its frame that fits the 128 positions on which most
   * encoders were trained, and it keeps the time linear in the length of a sentence.
   */
  static final int WINDOW = 124;

  /** How many pieces of context a word has on either side, at least, where a sentence is cut. */
  static final int MARGIN = 24;

  private final String name;
  private final String hash;
  private final SubwordTokenizer pieces;
  private final Transformer transformer;

  private final int width;
  private @Nullable Supplier<WordEncoder> earlier;

  OnnxEncoder(
      String name,
      String hash,
      SubwordTokenizer pieces,
      Transformer transformer,
      @Nullable Supplier<WordEncoder> earlier)
      throws OrtException {
    this.earlier = earlier;
    this.name = name;
    this.hash = hash;
    this.pieces = pieces;
    this.transformer = transformer;
    long[] word = pieces.of("a");
    long[] probe = framed(new long[][] {word}, 0, 1, word.length);
    width = transformer.run(probe).length / probe.length;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public String hash() {
    return hash;
  }

  @Override
  public synchronized Optional<WordEncoder> earlier() {
    if (earlier == null) {
      return Optional.empty();
    }
    WordEncoder opened = earlier.get();
    earlier = () -> opened;
    return Optional.of(opened);
  }

  @Override
  public int width() {
    return width;
  }

  @Override
  public WordVectors encode(List<String> words) {
    int size = words.size();
    long[][] split = new long[size][];
    int[] starts = new int[size + 1];
    for (int word = 0; word < size; word++) {
      split[word] = pieces.of(words.get(word));
      starts[word + 1] = starts[word] + split[word].length;
    }
    float[] vectors = new float[Math.multiplyExact(size, width)];
    int word = 0;
    while (word < size) {
      int from = word;
      while (from > 0 && starts[word] - starts[from] < MARGIN) {
        from--;
      }
      int to = word;
      while (to < size && starts[to + 1] - starts[from] <= WINDOW) {
        to++;
      }
      float[] output = run(framed(split, from, to, starts[to] - starts[from]));
      for (; word < to && (to == size || starts[to] - starts[word + 1] >= MARGIN); word++) {
        int first = pieces.opening().length + starts[word] - starts[from];
        pool(output, first, split[word].length, vectors, word * width);
      }
    }
    return WordVectors.of(vectors, width);
  }

  private long[] framed(long[][] split, int from, int to, int count) {
    long[] sequence = new long[pieces.opening().length + count + pieces.closing().length];
    int end = append(pieces.opening(), sequence, 0);
    for (int word = from; word < to; word++) {
      end = append(split[word], sequence, end);
    }
    append(pieces.closing(), sequence, end);
    return sequence;
  }

  private static int append(long[] part, long[] sequence, int end) {
    System.arraycopy(part, 0, sequence, end, part.length);
    return end + part.length;
  }

  private float[] run(long[] sequence) {
    try {
      return transformer.run(sequence);
    } catch (OrtException e) {
      String cause = String.valueOf(e.getMessage());
      throw new GraftException(
          "the encoder "
              + name
              + " failed: "
              + (cause.contains("out of data bounds")
                  ? "its tokenizer.json has pieces that its ONNX model lacks"
                  : cause),
          e);
    }
  }

  private void pool(float[] output, int first, int count, float[] vectors, int offset) {
    System.arraycopy(output, first * width, vectors, offset, width);
    if (count == 1) {
      return;
    }
    for (int i = 0; i < width; i++) {
      for (int piece = first + 1; piece < first + count; piece++) {
        vectors[offset + i] += output[piece * width + i];
      }
      vectors[offset + i] /= count;
    }
  }
}
