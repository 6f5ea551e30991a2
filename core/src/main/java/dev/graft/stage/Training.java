package dev.graft.stage;

import dev.graft.format.Input;
import dev.graft.learn.Progress;
import dev.graft.learn.Settings;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * What a training or adaptation run is told besides its data.
 *
 * @param frames PropBank frame files, as a folder or a {@code .tar.gz}
 * @param terms a list of time and place words, for the desr profile
 * @param encoder the folder of the encoder profile's encoder, if not the default one
 * @param fold whether the stage only serves to annotate a later one's training data, and may be
 *     rough
 */
public record Training(
    Profile profile,
    long seed,
    int threads,
    Settings settings,
    Progress progress,
    @Nullable Path frames,
    @Nullable Input terms,
    @Nullable Path encoder,
    boolean fold) {
  /** The fast profile, seed 1, one thread, default settings and no reports. */
  public static final Training DEFAULT = new Training(1, 1, Settings.DEFAULT, Progress.NONE, null);

  public Training(
      long seed, int threads, Settings settings, Progress progress, @Nullable Path frames) {
    this(Profile.FAST, seed, threads, settings, progress, frames, null, null, false);
  }

  public Training with(Profile changed) {
    return new Training(changed, seed, threads, settings, progress, frames, terms, encoder, fold);
  }

  public Training with(Settings changed) {
    return new Training(profile, seed, threads, changed, progress, frames, terms, encoder, fold);
  }

  public Training with(Progress changed) {
    return new Training(profile, seed, threads, settings, changed, frames, terms, encoder, fold);
  }

  public Training withTerms(@Nullable Input changed) {
    return new Training(profile, seed, threads, settings, progress, frames, changed, encoder, fold);
  }

  public Training withSeed(long changed) {
    return new Training(
        profile, changed, threads, settings, progress, frames, terms, encoder, fold);
  }

  public Training withFrames(@Nullable Path changed) {
    return new Training(profile, seed, threads, settings, progress, changed, terms, encoder, fold);
  }

  public Training withEncoder(@Nullable Path changed) {
    return new Training(profile, seed, threads, settings, progress, frames, terms, changed, fold);
  }

  public Training withThreads(int changed) {
    return new Training(profile, seed, changed, settings, progress, frames, terms, encoder, fold);
  }

  /** The same run for one fold of jackknifing, in the background. */
  public Training forFold() {
    return new Training(profile, seed, 1, settings, Progress.NONE, frames, terms, encoder, true);
  }

  /** The same run as one of several side by side: on one thread, and without reports. */
  public Training inBackground() {
    return withThreads(1).with(Progress.NONE);
  }
}
