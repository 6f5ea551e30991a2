package dev.graft;

import dev.graft.error.UsageException;
import dev.graft.job.Annotating;
import dev.graft.learn.Progress;
import dev.graft.learn.Workers;
import dev.graft.pipeline.StageKind;
import java.util.List;
import java.util.Set;

/**
 * What every job can be told. Each setter changes these options and returns them; a job only reads
 * them, so threads may share options that are no longer being set.
 *
 * @param <T> the kind of options
 */
public abstract sealed class Options<T extends Options<T>>
    permits AnnotateOptions, ExtractOptions, LearnOptions, SearchOptions, SelectOptions {
  Set<StageKind> stages = Set.of();
  int threads = 1;
  Progress progress = Progress.NONE;

  Options() {}

  abstract T self();

  /** Only these of "tokenize", "tag", "parse" and "srl". Default: all that apply. */
  public T stages(String... names) {
    stages = Annotating.stages(List.of(names));
    return self();
  }

  /** The result is the same for any number. Default: 1, which is the calling thread. */
  public T threads(int count) {
    if (count < 1) {
      throw new UsageException("a job needs at least one thread");
    }
    threads = count;
    return self();
  }

  /** Who hears of the job's progress. Default: nobody. */
  public T listener(Listener listener) {
    progress =
        new Progress() {
          @Override
          public void step(String task, long done, long total) {
            Workers.checkCancelled();
            listener.step(task, done, total);
          }

          @Override
          public void note(String message) {
            listener.note(message);
          }
        };
    return self();
  }
}
