package dev.graft.stage;

import dev.graft.learn.Progress;
import dev.graft.learn.Settings;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * What a training or adaptation run is told besides its data.
 *
 * @param frames PropBank frame files, as a folder or a {@code .tar.gz}
 */
public record Training(
    long seed, int threads, Settings settings, Progress progress, @Nullable Path frames) {
  /** Seed 1, one thread, default settings and no reports. */
  public static final Training DEFAULT = new Training(1, 1, Settings.DEFAULT, Progress.NONE, null);

  public Training with(Settings changed) {
    return new Training(seed, threads, changed, progress, frames);
  }

  /** The same run as one of several side by side: on one thread, and without reports. */
  public Training inBackground() {
    return new Training(seed, 1, settings, Progress.NONE, frames);
  }
}
