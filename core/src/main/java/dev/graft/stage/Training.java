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
 */
public record Training(
    Recipe recipe,
    long seed,
    int threads,
    Settings settings,
    Progress progress,
    @Nullable Path frames,
    @Nullable Input terms,
    @Nullable Path encoder) {
  /** The fast profile, seed 1, one thread, default settings and no reports. */
  public static final Training DEFAULT = new Training(1, 1, Settings.DEFAULT, Progress.NONE, null);

  public Training(
      long seed, int threads, Settings settings, Progress progress, @Nullable Path frames) {
    this(Recipe.of(Profile.FAST), seed, threads, settings, progress, frames, null, null);
  }

  public Training with(Recipe changed) {
    return new Training(changed, seed, threads, settings, progress, frames, terms, encoder);
  }

  public Training with(Settings changed) {
    return new Training(recipe, seed, threads, changed, progress, frames, terms, encoder);
  }

  public Training with(Progress changed) {
    return new Training(recipe, seed, threads, settings, changed, frames, terms, encoder);
  }

  public Training withTerms(@Nullable Input changed) {
    return new Training(recipe, seed, threads, settings, progress, frames, changed, encoder);
  }

  public Training withSeed(long changed) {
    return new Training(recipe, changed, threads, settings, progress, frames, terms, encoder);
  }

  public Training withFrames(@Nullable Path changed) {
    return new Training(recipe, seed, threads, settings, progress, changed, terms, encoder);
  }

  public Training withEncoder(@Nullable Path changed) {
    return new Training(recipe, seed, threads, settings, progress, frames, terms, changed);
  }

  public Training withThreads(int changed) {
    return new Training(recipe, seed, changed, settings, progress, frames, terms, encoder);
  }

  /** The same run for one fold of jackknifing, in the background. */
  public Training forFold() {
    return inBackground().with(recipe.forFold());
  }

  /** The same run as one of several side by side: on one thread, and without reports. */
  public Training inBackground() {
    return withThreads(1).with(Progress.NONE);
  }
}
