package dev.graft.format.bytes;

import dev.graft.error.GraftException;
import dev.graft.text.Faults;
import java.io.IOException;
import java.io.InputStream;

/** What a reader of sentences needs of an open input, and the limits on what it takes from one. */
public interface ByteSource {
  /** The most words in a sentence. */
  int MAX_WORDS = 20_000;

  /** The most bytes of UTF-8 that a sentence, and so a line, may take up in a file. */
  int MAX_BYTES = 16_000_000;

  /** The most values other than blanks that a sentence may have in a file. */
  int MAX_VALUES = 1_000_000;

  String name();

  Faults faults();

  /** The text as UTF-8, which the caller has to check. */
  InputStream utf8();

  /** What to throw when reading fails. */
  GraftException failure(IOException e);
}
