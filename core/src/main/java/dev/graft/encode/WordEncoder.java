package dev.graft.encode;

import dev.graft.text.WordVectors;
import java.util.List;
import java.util.Optional;

/**
 * Turns a sentence into one vector a word. It is safe to share between threads, and works on the
 * calling thread only. A call takes one sentence, so that its vectors never depend on its batch.
 */
public interface WordEncoder {
  /** A name for people. Only {@link #hash} tells two encoders apart. */
  String name();

  /** Identifies all that determines the vectors, and is the same on every platform. */
  String hash();

  /** The same files with the layers that an earlier Graft read, for the models that it trained. */
  default Optional<WordEncoder> earlier() {
    return Optional.empty();
  }

  /** The number of values in a word's vector. */
  int width();

  WordVectors encode(List<String> words);
}
