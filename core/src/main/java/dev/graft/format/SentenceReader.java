package dev.graft.format;

import dev.graft.format.bytes.ByteSource;
import dev.graft.text.Sentence;
import java.io.Closeable;
import java.util.Iterator;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads sentences one at a time. Every failure is a {@link dev.graft.error.GraftException}. */
public interface SentenceReader extends Closeable {
  /** The most words in a sentence. */
  int MAX_WORDS = ByteSource.MAX_WORDS;

  /** The next sentence, or null at the end. Its heads are not checked. */
  @Nullable Sentence read();

  Format format();

  /** The sentences that are left, read as they are asked for. */
  default Stream<Sentence> stream() {
    return Stream.generate(this::read).takeWhile(Objects::nonNull);
  }

  default Iterator<Sentence> iterator() {
    return stream().iterator();
  }

  @Override
  void close();
}
