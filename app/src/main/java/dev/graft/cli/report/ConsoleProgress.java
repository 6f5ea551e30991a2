package dev.graft.cli.report;

import dev.graft.learn.Progress;
import me.tongfei.progressbar.ConsoleProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** Notes on standard error, and a bar for the task in hand if that is a terminal. */
public final class ConsoleProgress implements Progress {
  /** Java cannot see whether standard error is a terminal, so the launcher says. */
  private final boolean terminal = Boolean.getBoolean("graft.terminal");

  private @Nullable ProgressBar bar;

  @Override
  public synchronized void step(String task, long done, long total) {
    if (bar != null && !bar.getTaskName().equals(task)) {
      closeBar();
    }
    if (terminal && bar == null && done < total) {
      bar =
          new ProgressBarBuilder()
              .setTaskName(task)
              .setInitialMax(total)
              .setStyle(ProgressBarStyle.ASCII)
              .setUpdateIntervalMillis(200)
              .setConsumer(new ConsoleProgressBarConsumer(System.err, 79))
              .build();
    }
    if (bar != null) {
      bar.stepTo(done);
      if (done >= total) {
        closeBar();
      }
    }
  }

  @Override
  public synchronized void note(String message) {
    closeBar();
    System.err.println(message);
  }

  private void closeBar() {
    if (bar != null) {
      bar.close();
      bar = null;
    }
  }
}
