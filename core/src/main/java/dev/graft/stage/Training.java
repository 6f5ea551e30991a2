package dev.graft.stage;

import dev.graft.learn.Progress;
import dev.graft.learn.Settings;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * What a training or adaptation run is told besides its data.
 *
 * @param frames PropBank frame files, as a folder or a {@code .tar.gz}
 * @param terms a list of time and place words, for the desr profile
 */
public record Training(
    Profile profile,
    long seed,
    int threads,
    Settings settings,
    Progress progress,
    @Nullable Path frames,
    @Nullable Path terms) {
  /** The fast profile, seed 1, one thread, default settings and no reports. */
  public static final Training DEFAULT = new Training(1, 1, Settings.DEFAULT, Progress.NONE, null);

  public Training(
      long seed, int threads, Settings settings, Progress progress, @Nullable Path frames) {
    this(Profile.FAST, seed, threads, settings, progress, frames, null);
  }

  public Training with(Profile changed) {
    return new Training(changed, seed, threads, settings, progress, frames, terms);
  }

  public Training with(Settings changed) {
    return new Training(profile, seed, threads, changed, progress, frames, terms);
  }

  public Training with(Progress changed) {
    return new Training(profile, seed, threads, settings, changed, frames, terms);
  }

  public Training withTerms(@Nullable Path changed) {
    return new Training(profile, seed, threads, settings, progress, frames, changed);
  }

  public Training withSeed(long changed) {
    return new Training(profile, changed, threads, settings, progress, frames, terms);
  }

  /** The same run as one of several side by side: on one thread, and without reports. */
  public Training inBackground() {
    return new Training(profile, seed, 1, settings, Progress.NONE, frames, terms);
  }
}
