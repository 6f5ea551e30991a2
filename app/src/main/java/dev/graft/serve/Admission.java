package dev.graft.serve;

import dev.graft.error.MemoryException;
import io.javalin.http.ContentTooLargeResponse;
import io.javalin.http.Context;
import io.javalin.http.ServiceUnavailableResponse;
import java.io.EOFException;
import java.io.IOException;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.util.BufferUtil;

/**
 * Bounds the server's work and memory. A request holds a place from before its body is read until
 * its answer is sent, and a worker only in between, so a slow client keeps no core idle.
 */
final class Admission {
  private static final int GRACE_SECONDS = 60;

  /** How often a request that is worked on checks that its client is still there. */
  private static final int WATCH_MILLIS = 200;

  private final int capacity;
  private final int maxBody;
  private final Duration patience;
  private final Semaphore places;
  private final ThreadPoolExecutor workers;

  /** Since when each admitted client has been sending its request or reading its answer. */
  private final Map<EndPoint, Long> transfers = new HashMap<>();

  private volatile boolean closing;

  Admission(ModelServer.Limits limits) {
    capacity = limits.threads() + limits.queue();
    maxBody = limits.maxBody();
    patience = limits.patience();
    places = new Semaphore(capacity, true);
    workers =
        new ThreadPoolExecutor(
            limits.threads(), limits.threads(), 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>());
  }

  /**
   * Answers a request, or refuses it at once.
   *
   * @param reader checks a request and its body, and returns the work that answers it
   */
  void serve(Context context, BiFunction<Context, byte[], Supplier<Reply>> reader)
      throws IOException, InterruptedException {
    checkSize(context.req().getContentLengthLong());
    checkOpen();
    EndPoint client =
        ServletContextRequest.getServletContextRequest(context.req())
            .getConnectionMetaData()
            .getConnection()
            .getEndPoint();
    if (!places.tryAcquire() && !(dropSlowest() && places.tryAcquire(1, TimeUnit.SECONDS))) {
      throw new ServiceUnavailableResponse("the server is busy; try again in a second");
    }
    try {
      checkOpen();
      setTransferring(client, true);
      byte[] body = context.req().getInputStream().readNBytes(maxBody + 1);
      setTransferring(client, false);
      checkSize(body.length);
      Reply reply = run(reader.apply(context, body), context, client);
      setTransferring(client, true);
      reply.send(context);
    } finally {
      setTransferring(client, false);
      places.release();
    }
  }

  private synchronized void setTransferring(EndPoint client, boolean now) {
    transfers.compute(client, (same, since) -> now ? System.nanoTime() : null);
  }

  /** Cuts off the client that has been slow for longest, if any has, which frees its place. */
  private synchronized boolean dropSlowest() {
    EndPoint slowest =
        transfers.entrySet().stream()
            .filter(transfer -> System.nanoTime() - transfer.getValue() >= patience.toNanos())
            .min(Comparator.comparing(Map.Entry::getValue))
            .map(Map.Entry::getKey)
            .orElse(null);
    if (slowest != null) {
      transfers.remove(slowest);
      slowest.close();
    }
    return slowest != null;
  }

  /** Waits for a worker to do the work, which is cancelled if the client leaves. */
  private Reply run(Supplier<Reply> work, Context context, EndPoint client)
      throws IOException, InterruptedException {
    Future<Reply> reply = workers.submit(work::get);
    try {
      while (true) {
        try {
          return reply.get(WATCH_MILLIS, TimeUnit.MILLISECONDS);
        } catch (TimeoutException e) {
          checkPresent(context, client);
        }
      }
    } catch (ExecutionException e) {
      if (e.getCause() instanceof OutOfMemoryError full) {
        throw new MemoryException(full);
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : new CompletionException(e);
    } finally {
      if (reply.cancel(true)) {
        workers.purge();
      }
    }
  }

  /** Jetty does not read a connection while its request runs, and only a read finds its end. */
  private static void checkPresent(Context context, EndPoint client) throws IOException {
    int read = client.fill(BufferUtil.allocate(1));
    if (read < 0) {
      throw new EOFException();
    }
    if (read > 0) {
      // That was the start of a pipelined request, which its client will now send again.
      context.header("Connection", "close");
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
    workers.shutdownNow();
  }
}
