package dev.graft.http;

import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import io.javalin.config.JavalinConfig;
import io.javalin.http.Context;
import io.javalin.http.ExceptionHandler;
import io.javalin.http.HttpResponseException;
import java.io.IOException;
import java.util.function.Consumer;
import org.apache.commons.io.IOUtils;

/** Javalin as both servers set it up. */
public final class Servers {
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

  /** Reads a refused body up to a limit, so that a client that is still sending sees the answer. */
  public static void discardBody(Context context, long limit) {
    // A client that waits for leave to send its body is better off without it.
    if (context.header("Expect") == null && context.req().getContentLengthLong() <= limit) {
      try {
        IOUtils.skip(context.req().getInputStream(), limit);
      } catch (IOException e) {
        context.header("Connection", "close");
      }
    }
  }
}
