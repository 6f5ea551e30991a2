package dev.graft.learn;

import dev.graft.error.CancelledException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A fixed number of threads. With one, tasks run on the caller's thread. Interrupting the caller
 * cancels the job: its wait ends, and closing then interrupts the workers.
 */
public final class Workers implements AutoCloseable {
  /** Runs every task on its caller's thread. */
  public static final Workers NONE = new Workers(1);

  private final @Nullable ExecutorService pool;
  private final int threads;

  public Workers(int threads) {
    this.threads = threads;
    pool = threads > 1 ? Executors.newFixedThreadPool(threads) : null;
  }

  /** These workers if so many tasks leave some of them idle, to help with those; else none. */
  public Workers beyond(int tasks) {
    return threads > tasks ? this : NONE;
  }

  /** Ends the job if its thread has been interrupted. */
  public static void checkCancelled() {
    if (Thread.currentThread().isInterrupted()) {
      throw new CancelledException();
    }
  }

  /** Starts a task. The supplier waits for its result, and throws what the task threw. */
  public <T> Supplier<T> start(Supplier<T> task) {
    checkCancelled();
    if (pool == null) {
      T result = task.get();
      return () -> result;
    }
    CompletableFuture<T> future = CompletableFuture.supplyAsync(task, pool);
    return () -> join(future);
  }

  /** The results of tasks 0 to {@code count - 1}, in that order. */
  public <T> List<T> map(int count, IntFunction<T> task) {
    List<Supplier<T>> started = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      int index = i;
      started.add(start(() -> task.apply(index)));
    }
    return started.stream().map(Supplier::get).toList();
  }

  /** Runs many short tasks, with the caller as one of the threads. */
  public void forEach(int count, IntConsumer task) {
    AtomicInteger next = new AtomicInteger();
    Runnable drain =
        () -> {
          for (int i = next.getAndIncrement(); i < count; i = next.getAndIncrement()) {
            checkCancelled();
            task.accept(i);
          }
        };
    List<CompletableFuture<?>> others = new ArrayList<>();
    for (int thread = 1; thread < Math.min(threads, count); thread++) {
      others.add(CompletableFuture.runAsync(drain, pool));
    }
    drain.run();
    others.forEach(Workers::join);
  }

  private static <T> T join(CompletableFuture<T> future) {
    try {
      return future.get();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancelledException();
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : new CompletionException(e);
    }
  }

  @Override
  public void close() {
    if (pool != null) {
      pool.shutdownNow();
    }
  }
}
