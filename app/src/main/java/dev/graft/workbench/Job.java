package dev.graft.workbench;

import dev.graft.error.GraftException;
import dev.graft.error.MemoryException;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** Background work on a thread of its own. Requests that pile up cause one more run. */
final class Job implements AutoCloseable {
  private final String name;
  private final Runnable work;
  private final ExecutorService thread;

  /** The requests that no finished run has served. */
  private final AtomicInteger requests = new AtomicInteger();

  private volatile int serving;
  private volatile boolean closed;
  private volatile String failure = "";

  Job(String name, Runnable work) {
    this.name = name;
    this.work = work;
    thread = Executors.newSingleThreadExecutor(task -> new Thread(task, name));
  }

  synchronized void request() {
    if (!closed && requests.getAndIncrement() == 0) {
      thread.execute(this::serve);
    }
  }

  private void serve() {
    do {
      serving = requests.get();
      try {
        stopIfClosed();
        work.run();
        failure = "";
      } catch (CancellationException e) {
        failure = "";
      } catch (OutOfMemoryError e) {
        failure = name + " failed: " + new MemoryException(e).getMessage();
      } catch (RuntimeException e) {
        failure = name + " failed: " + (e instanceof GraftException ? e.getMessage() : e);
      }
    } while (requests.addAndGet(-serving) > 0);
  }

  /** For the work to call between its steps. */
  void stopIfClosed() {
    if (closed) {
      throw new CancellationException();
    }
  }

  /** The same for work whose result a newer request makes useless. */
  void stopIfStale() {
    if (closed || requests.get() > serving) {
      throw new CancellationException();
    }
  }

  boolean isBusy() {
    return requests.get() > 0;
  }

  /** Why the last run failed; empty if it did not. */
  String failure() {
    return failure;
  }

  /** Waits for the work's current step. */
  @Override
  public void close() {
    synchronized (this) {
      closed = true;
      thread.shutdown();
    }
    try {
      thread.awaitTermination(1, TimeUnit.MINUTES);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
