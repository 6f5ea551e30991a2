package dev.graft.serve;

import dev.graft.error.MemoryException;
import io.javalin.http.ContentTooLargeResponse;
import io.javalin.http.Context;
import io.javalin.http.ServiceUnavailableResponse;
import java.io.IOException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/**
 * Bounds the server's work and memory. A request holds a place from before its body is read until
 * its answer is sent, and a worker only in between, so a slow client keeps no core idle.
 */
final class Admission {
  private static final int GRACE_SECONDS = 60;

  private final int capacity;
  private final int maxBody;
  private final Semaphore places;
  private final Semaphore workers;
  private volatile boolean closing;

  Admission(Server.Limits limits) {
    capacity = limits.threads() + limits.queue();
    maxBody = limits.maxBody();
    places = new Semaphore(capacity);
    workers = new Semaphore(limits.threads(), true);
  }

  /**
   * Answers a request, or refuses it at once.
   *
   * @param reader checks a request and its body, and returns the work that answers it
   */
  void serve(Context context, BiFunction<Context, byte[], Supplier<Reply>> reader)
      throws IOException {
    checkSize(context.req().getContentLengthLong());
    if (!places.tryAcquire()) {
      throw new ServiceUnavailableResponse("the server is busy; try again in a second");
    }
    try {
      checkOpen();
      byte[] body = context.req().getInputStream().readNBytes(maxBody + 1);
      checkSize(body.length);
      run(reader.apply(context, body)).send(context);
    } finally {
      places.release();
    }
  }

  private Reply run(Supplier<Reply> work) {
    workers.acquireUninterruptibly();
    try {
      return work.get();
    } catch (OutOfMemoryError e) {
      throw new MemoryException(e);
    } finally {
      workers.release();
    }
  }

  private void checkSize(long bytes) {
    if (bytes > maxBody) {
      throw new ContentTooLargeResponse(
          "a request may have " + maxBody + " bytes; send the text in parts");
    }
  }

  void checkOpen() {
    if (closing) {
      throw new ServiceUnavailableResponse("the server is shutting down");
    }
  }

  /** The requests that are running or waiting. */
  int held() {
    return capacity - places.availablePermits();
  }

  /** Admits no more requests, and waits for the others. */
  void close() {
    closing = true;
    try {
      if (places.tryAcquire(capacity, GRACE_SECONDS, TimeUnit.SECONDS)) {
        places.release(capacity);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
