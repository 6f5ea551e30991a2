package dev.graft.format;

import dev.graft.error.GraftException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** Wording shared by the messages of readers and writers. */
public final class Failures {
  private Failures() {}

  /** Such as "a.conllu: cannot read: permission denied". */
  public static GraftException cannot(String verb, String file, IOException e) {
    String reason;
    if (e instanceof NoSuchFileException) {
      reason = verb.equals("write") ? "its folder does not exist" : "no such file or directory";
    } else if (e instanceof AccessDeniedException) {
      reason = "permission denied";
    } else if (e instanceof FileSystemException system) {
      reason = system.getReason();
    } else {
      reason = e.getMessage();
    }
    return new GraftException(file + ": cannot " + verb + ": " + (reason == null ? e : reason), e);
  }
}
