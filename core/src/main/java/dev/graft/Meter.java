package dev.graft;

import dev.graft.format.Input;
import dev.graft.learn.Progress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.input.ProxyInputStream;

/** Reports the bytes that a job has read as its progress. */
final class Meter {
  /** A file, string or stream; its size may be {@link Listener#UNKNOWN}. */
  record Part(Input input, long size) {
    static Part of(Input input) {
      Path file = input.path();
      return new Part(
          input,
          file != null && Files.isRegularFile(file) ? file.toFile().length() : Listener.UNKNOWN);
    }
  }

  private final String task;
  private final Progress progress;
  private final long total;
  private long done;

  Meter(List<Part> parts, String task, Progress progress) {
    this.task = task;
    this.progress = progress;
    boolean known = parts.stream().allMatch(part -> part.size != Listener.UNKNOWN);
    total = known ? parts.stream().mapToLong(Part::size).sum() : Listener.UNKNOWN;
  }

  Input watch(Part part) {
    return part.input.through(
        bytes ->
            new ProxyInputStream(bytes) {
              @Override
              protected void afterRead(int count) {
                if (count > 0) {
                  done += count;
                  progress.step(task, done, total);
                }
              }
            });
  }
}
