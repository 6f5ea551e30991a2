package dev.graft.workbench.run;

import dev.graft.error.CancelledException;
import dev.graft.error.GraftException;
import dev.graft.error.MemoryException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Work on a thread of its own. Requests that pile up cause one more run. Like every job of Graft, a
 * run is cancelled by interrupting its thread.
 */
public final class Background implements AutoCloseable {
  private final String name;
  private final Runnable work;
  private final ExecutorService executor;
  private boolean waiting;
  private @Nullable Thread running;
  private volatile String failure = "";

  public Background(String name, Runnable work) {
    this.name = name;
    this.work = work;
    executor = Executors.newSingleThreadExecutor(task -> new Thread(task, name));
  }

  public synchronized void request() {
    if (!waiting && !executor.isShutdown()) {
      waiting = true;
      executor.execute(this::run);
    }
  }

  /** Requests a run, and cancels the present one, whose result would be of no use. */
  public synchronized void restart() {
    if (running != null) {
      running.interrupt();
    }
    request();
  }

  private void run() {
    synchronized (this) {
      waiting = false;
      running = Thread.currentThread();
    }
    try {
      work.run();
      failure = "";
    } catch (CancelledException e) {
      failure = "";
    } catch (OutOfMemoryError e) {
      failure = name + " failed: " + new MemoryException(e).getMessage();
    } catch (RuntimeException e) {
      failure = name + " failed: " + (e instanceof GraftException ? e.getMessage() : e);
    } finally {
      synchronized (this) {
        running = null;
      }
    }
  }

  public synchronized boolean isBusy() {
    return waiting || running != null;
  }

  /** Why the last run failed; empty if it did not. */
  public String failure() {
    return failure;
  }

  /** Cancels the work, and waits for its current step. */
  @Override
  public void close() {
    synchronized (this) {
      executor.shutdownNow();
    }
    try {
      executor.awaitTermination(1, TimeUnit.MINUTES);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
