package dev.graft.spark;

import dev.graft.error.CancelledException;
import dev.graft.error.GraftException;
import dev.graft.error.ModelException;
import dev.graft.text.Sentence;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.List;
import java.util.zip.ZipException;
import org.apache.hadoop.fs.ChecksumException;
import org.apache.hadoop.security.AccessControlException;
import org.jspecify.annotations.Nullable;

/** A cell's sentences, a run of a file's, and why others were left out. */
record Piece<D extends Document>(D document, List<Sentence> sentences, List<String> errors) {
  /** The words that make a full batch. */
  static final int WORDS = 4096;

  /** Blames the document, or rethrows what is not its fault, so that Spark tries again. */
  static <D extends Document> Piece<D> failed(D document, RuntimeException e) {
    if (e instanceof CancelledException || e instanceof ModelException || mayPass(e.getCause())) {
      throw e;
    }
    String message = e instanceof GraftException ? e.getMessage() : "internal error: " + e;
    return new Piece<>(document, List.of(), List.of(String.valueOf(message)));
  }

  private static boolean mayPass(@Nullable Throwable cause) {
    return cause instanceof IOException
        && !(cause instanceof EOFException
            || cause instanceof ZipException
            || cause instanceof ChecksumException
            || cause instanceof FileNotFoundException
            || cause instanceof AccessControlException);
  }
}
