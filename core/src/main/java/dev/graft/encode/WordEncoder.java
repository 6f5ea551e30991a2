package dev.graft.encode;

import dev.graft.text.WordVectors;
import java.util.List;

/**
 * Turns a sentence into one vector a word. It is safe to share between threads, and works on the
 * calling thread only. A call takes one sentence, so that its vectors never depend on its batch.
 */
public interface WordEncoder {
  /** A name for people. Only {@link #hash} tells two encoders apart. */
  String name();

  /** Identifies all that determines the vectors, and is the same on every platform. */
  String hash();

  /** The number of values in a word's vector. */
  int width();

  WordVectors encode(List<String> words);
}
