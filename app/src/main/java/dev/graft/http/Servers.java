package dev.graft.http;

import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import io.javalin.config.JavalinConfig;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.ExceptionHandler;
import io.javalin.http.Handler;
import io.javalin.http.HttpResponseException;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import org.apache.commons.io.IOUtils;

/** Javalin as both servers set it up. */
public final class Servers {
  private static final String PAGES = "/dev/graft/pages/";

  /** Each takes a thread for as long as its client likes, so they must never take all. */
  private static final Semaphore DISCARDS = new Semaphore(16);

  private Servers() {}

  /**
   * A quiet server, not yet started, whose answers all have the protective headers.
   *
   * @param failure answers every request that fails, those that Javalin refuses among them
   */
  public static Javalin create(Consumer<JavalinConfig> setUp, ExceptionHandler<Exception> failure) {
    return Javalin.create(
        config -> {
          config.startup.showJavalinBanner = false;
          config.startup.startupWatcherEnabled = false;
          config.http.compressionStrategy = CompressionStrategy.NONE;
          config.http.prefer405over404 = true;
          config.routes.before(Guard::protect);
          config.routes.exception(HttpResponseException.class, failure);
          config.routes.exception(Exception.class, failure);
          setUp.accept(config);
        });
  }

  /** Serves a page at the root, with its own scripts and those that the pages share. */
  public static void addPage(JavalinConfig config, String page) {
    for (String folder : List.of("common", page)) {
      config.staticFiles.add(
          files -> {
            files.hostedPath = "/" + folder;
            files.directory = PAGES + folder;
          });
    }
    get(
        config.routes,
        "/",
        context ->
            context
                .contentType("text/html; charset=utf-8")
                .result(IOUtils.resourceToByteArray(PAGES + page + "/index.html")));
  }

  /** Adds a GET, and its HEAD, which Javalin would answer with 200 without asking the handler. */
  public static void get(RoutesConfig routes, String path, Handler handler) {
    routes.get(path, handler);
    routes.head(path, handler);
  }

  /** Reads a refused body up to a limit, so that a client that is still sending sees the answer. */
  public static void discardBody(Context context, long limit) {
    // A client that waits for leave to send its body is better off without it.
    if (context.header("Expect") == null
        && context.req().getContentLengthLong() <= limit
        && DISCARDS.tryAcquire()) {
      try {
        IOUtils.skip(context.req().getInputStream(), limit);
      } catch (IOException e) {
        context.header("Connection", "close");
      } finally {
        DISCARDS.release();
      }
    }
  }
}
