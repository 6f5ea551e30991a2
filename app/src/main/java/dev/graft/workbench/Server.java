package dev.graft.workbench;

import dev.graft.error.GraftException;
import dev.graft.format.Format;
import dev.graft.format.Input;
import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import io.javalin.config.RoutesConfig;
import io.javalin.http.BadRequestResponse;
import io.javalin.http.ContentTooLargeResponse;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import io.javalin.http.staticfiles.Location;
import io.javalin.util.JavalinBindException;
import java.nio.file.Files;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/** The page's files and its calls, over HTTP on the loopback interface. */
final class Server implements AutoCloseable {
  static final String HOST = "127.0.0.1";

  private static final int MEGABYTE = 1 << 20;
  private static final int MAX_CHANGE = 16 * MEGABYTE;
  private static final int MAX_UPLOAD = 512 * MEGABYTE;

  private final Workbench bench;
  private final Javalin javalin;

  private Server(Workbench bench, String token, int port) {
    this.bench = bench;
    Guard guard = new Guard(token);
    javalin =
        Javalin.create(
            config -> {
              config.startup.showJavalinBanner = false;
              config.startup.startupWatcherEnabled = false;
              config.http.maxRequestSize = MAX_CHANGE;
              config.http.compressionStrategy = CompressionStrategy.NONE;
              config.staticFiles.add("/dev/graft/workbench/page", Location.CLASSPATH);
              config.routes.before(guard);
              config.routes.before("/api/*", guard::requireToken);
              route(config.routes);
              config.routes.exception(HttpResponseException.class, Server::fail);
              config.routes.exception(Exception.class, Server::fail);
            });
    javalin.start(HOST, port);
  }

  static Server start(Workbench bench, String token, int port) {
    try {
      return new Server(bench, token, port);
    } catch (JavalinBindException e) {
      throw new GraftException("cannot listen on port " + port + "; try another --port", e);
    }
  }

  /** Starts on a port, or on any other if that is taken. */
  static Server startNear(Workbench bench, String token, int port) {
    try {
      return new Server(bench, token, port);
    } catch (JavalinBindException e) {
      return start(bench, token, 0);
    }
  }

  int port() {
    return javalin.port();
  }

  private void route(RoutesConfig routes) {
    routes.get("/api/status", json(c -> bench.status()));
    routes.get("/api/labels", json(c -> Labels.of(bench.models.current().model())));
    routes.get(
        "/api/rolesets",
        json(
            c -> Labels.senses(bench.models.current().model(), text(c, "form"), text(c, "lemma"))));
    routes.post("/api/next", json(c -> Collections.singletonMap("item", bench.desk.next())));
    routes.get(
        "/api/sentences",
        json(
            c ->
                bench.sentences.search(text(c, "q"), text(c, "state"), number(text(c, "offset")))));
    routes.get("/api/sentences/{id}", json(c -> bench.desk.get(number(c.pathParam("id")))));
    routes.post(
        "/api/sentences/{id}",
        json(
            c ->
                bench.desk.change(
                    number(c.pathParam("id")), Json.read(c.body(), Desk.Change.class))));
    routes.get("/api/progress", json(c -> bench.scores.report()));
    routes.post("/api/rounds", json(c -> adapt()));
    routes.post("/api/rounds/{round}/use", json(c -> use(number(c.pathParam("round")))));
    routes.get(
        "/api/rounds/{round}/model",
        c ->
            c.contentType("application/octet-stream")
                .header("Content-Disposition", "attachment")
                .result(Files.newInputStream(bench.models.file(number(c.pathParam("round"))))));
    routes.get(
        "/api/export",
        json(c -> bench.exchange.export(Format.named(text(c, "format")), flag(c, "test"))));
    routes.post("/api/import", json(this::importFile));
    routes.post("/api/pool", json(c -> Map.of("added", bench.addText(upload(c)))));
  }

  private Workbench.Status adapt() {
    bench.trainer.start();
    return bench.status();
  }

  private Workbench.Status use(int round) {
    bench.models.use(round);
    bench.ranker.job.request();
    return bench.status();
  }

  private Exchange.Imported importFile(Context context) {
    Exchange.Imported imported =
        bench.exchange.importFile(upload(context), flag(context, "test"), flag(context, "replace"));
    bench.ranker.job.request();
    bench.trainer.startIfDue();
    return imported;
  }

  /** The request's body as a file. Its name serves only for messages and to tell the format. */
  private static Input upload(Context context) {
    long length = context.req().getContentLengthLong();
    if (length < 0 || length > MAX_UPLOAD) {
      throw new ContentTooLargeResponse(
          "an upload needs a stated length of at most " + MAX_UPLOAD / MEGABYTE + " MB");
    }
    String name = text(context, "name");
    String format = text(context, "format");
    return Input.of(name.isEmpty() ? "upload" : name, context.bodyInputStream())
        .withFormat(format.isEmpty() ? null : Format.named(format));
  }

  private static String text(Context context, String name) {
    return Objects.requireNonNullElse(context.queryParam(name), "");
  }

  private static boolean flag(Context context, String name) {
    return text(context, name).equals("true");
  }

  private static int number(String text) {
    try {
      return text.isEmpty() ? 0 : Integer.parseInt(text);
    } catch (NumberFormatException e) {
      throw new BadRequestResponse("not a number: " + text);
    }
  }

  private static Handler json(Function<Context, Object> call) {
    return context -> reply(context, call.apply(context));
  }

  private static void reply(Context context, Object value) {
    context.contentType("application/json; charset=utf-8").result(Json.write(value));
  }

  private static void fail(Exception e, Context context) {
    if (e instanceof HttpResponseException refusal) {
      context.status(refusal.getStatus());
    } else if (e instanceof Desk.Conflict) {
      context.status(HttpStatus.CONFLICT);
    } else if (e instanceof GraftException && !(e instanceof Database.Failure)) {
      context.status(HttpStatus.UNPROCESSABLE_CONTENT);
    } else {
      context.status(HttpStatus.INTERNAL_SERVER_ERROR);
    }
    boolean worded = e instanceof GraftException || e instanceof HttpResponseException;
    reply(
        context, Map.of("error", worded ? String.valueOf(e.getMessage()) : "internal error: " + e));
  }

  @Override
  public void close() {
    javalin.stop();
  }
}
