package dev.graft.workbench;

import static dev.graft.workbench.draft.Refusals.require;

import dev.graft.error.GraftException;
import dev.graft.error.MemoryException;
import dev.graft.format.DocumentIds;
import dev.graft.format.Format;
import dev.graft.format.Input;
import dev.graft.format.Output;
import dev.graft.format.table.TableFormat;
import dev.graft.http.Guard;
import dev.graft.http.Servers;
import dev.graft.workbench.desk.Desk;
import dev.graft.workbench.desk.Export;
import dev.graft.workbench.desk.Imports;
import dev.graft.workbench.desk.Opinions;
import dev.graft.workbench.draft.LabelScheme;
import dev.graft.workbench.draft.Operation;
import dev.graft.workbench.facts.FactTable;
import dev.graft.workbench.facts.Preferences;
import dev.graft.workbench.learn.Comparisons;
import dev.graft.workbench.store.Database;
import dev.graft.workbench.store.Json;
import io.javalin.Javalin;
import io.javalin.config.RoutesConfig;
import io.javalin.http.BadRequestResponse;
import io.javalin.http.ContentTooLargeResponse;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import io.javalin.http.UnauthorizedResponse;
import io.javalin.util.JavalinBindException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.jspecify.annotations.Nullable;

/** The page's files and its calls, over HTTP on the loopback interface. */
final class WorkbenchServer implements AutoCloseable {
  static final String HOST = "127.0.0.1";

  private static final long MEGABYTE = 1 << 20;
  private static final long MAX_CHANGE = 4 * MEGABYTE;

  /** A pool streams to disk, but an import is held in memory, and so again in every round. */
  private static final long MAX_POOL = 512 * MEGABYTE;

  private static final long MAX_IMPORT = 32 * MEGABYTE;

  private final Workbench bench;
  private final Javalin javalin;

  private WorkbenchServer(Workbench bench, String token, int port) {
    this.bench = bench;
    javalin =
        Servers.create(
            config -> {
              Servers.addPage(config, "workbench");
              config.routes.before(Guard::requireLocal);
              // The page's own files hold no data.
              config.routes.before("/api/*", context -> requireToken(context, token));
              route(config.routes);
            },
            WorkbenchServer::fail);
    javalin.start(HOST, port);
  }

  static WorkbenchServer start(Workbench bench, String token, int port) {
    try {
      return new WorkbenchServer(bench, token, port);
    } catch (JavalinBindException e) {
      throw new GraftException("cannot listen on port " + port + "; try another --port", e);
    }
  }

  /** Starts on a port, or on any other if that is taken. */
  static WorkbenchServer startNear(Workbench bench, String token, int port) {
    try {
      return new WorkbenchServer(bench, token, port);
    } catch (JavalinBindException e) {
      return start(bench, token, 0);
    }
  }

  int port() {
    return javalin.port();
  }

  private static void requireToken(Context context, String token) {
    if (!Guard.matches(token, Guard.bearer(context))) {
      throw new UnauthorizedResponse(
          "the token is missing or wrong; open the address that the workbench printed");
    }
  }

  private void route(RoutesConfig routes) {
    routes.get("/api/status", json(c -> bench.status()));
    routes.get("/api/labels", json(c -> LabelScheme.of(bench.models.current().model())));
    routes.get(
        "/api/rolesets",
        json(
            c ->
                LabelScheme.senses(
                    bench.models.current().model(), text(c, "form"), text(c, "lemma"))));
    routes.post("/api/next", json(c -> Collections.singletonMap("item", bench.desk.next())));
    routes.get(
        "/api/sentences",
        json(c -> bench.search.find(text(c, "q"), text(c, "state"), number(text(c, "offset")))));
    routes.get("/api/sentences/{id}", json(c -> bench.desk.get(number(c.pathParam("id")))));
    routes.post("/api/sentences/{id}", json(this::change));
    routes.get("/api/focus", json(c -> Map.of("pattern", bench.ranking.focus())));
    routes.post("/api/focus", json(c -> focus(text(c, "pattern"))));
    routes.get("/api/progress", json(c -> bench.reports.report()));
    routes.post("/api/start/{model}", json(c -> startFrom(c.pathParam("model"))));
    routes.post("/api/rounds", json(c -> adapt()));
    routes.post("/api/rounds/{round}/use", json(c -> use(number(c.pathParam("round")))));
    routes.get(
        "/api/rounds/{round}/model",
        c ->
            c.contentType("application/octet-stream")
                .header("Content-Disposition", "attachment")
                .result(bench.models.file(number(c.pathParam("round")))));
    routes.get(
        "/api/export",
        json(c -> Export.of(bench.sentences, Format.named(text(c, "format")), flag(c, "test"))));
    routes.post("/api/import", json(this::importFile));
    routes.post("/api/pool", json(this::addText));
    routes.get(
        "/api/files",
        json(c -> Map.of("pool", bench.pool.list(), "imports", bench.imports.list())));
    routes.post("/api/pool/{id}/remove", json(c -> bench.pool.remove(number(c.pathParam("id")))));
    routes.post("/api/imports/{id}/undo", json(c -> bench.undoImport(number(c.pathParam("id")))));
    routes.post("/api/choices", json(this::choose));
    routes.get("/api/facts", json(c -> bench.table.find(filter(c), number(text(c, "offset")))));
    routes.get("/api/facts/facets", json(c -> bench.table.facets()));
    routes.get("/api/facts/file", this::download);
    routes.get("/api/comparison", json(c -> bench.comparisons.standing()));
    routes.post("/api/comparison", json(this::judge));
    routes.get("/api/opinions", json(c -> bench.opinions.overview()));
    routes.post("/api/opinions/uphold", json(this::uphold));
    routes.post("/api/opinions/dismiss", json(this::dismiss));
  }

  private static <T> T read(Context context, Class<T> type) throws IOException {
    try (InputStream body = body(context, "a change", MAX_CHANGE)) {
      return Json.read(new String(body.readAllBytes(), StandardCharsets.UTF_8), type);
    }
  }

  private Workbench.Status choose(Context context) throws IOException {
    bench.choose(read(context, Preferences.Choices.class));
    return bench.status();
  }

  private static FactTable.Filter filter(Context context) {
    return new FactTable.Filter(
        text(context, "q"),
        text(context, "verb"),
        text(context, "modal"),
        text(context, "polarity"),
        text(context, "only"));
  }

  private void download(Context context) throws IOException {
    TableFormat format = TableFormat.named(text(context, "format"));
    Consumer<Consumer<String>> table = bench.table.file(filter(context), format);
    context.contentType("application/octet-stream").header("Content-Disposition", "attachment");
    try (Output out = Output.to("the download", context.outputStream())) {
      table.accept(out::write);
      out.commit();
    }
  }

  /** A choice between two readings; without a verdict, it is taken back. */
  private record Judged(long id, Comparisons.@Nullable Verdict verdict) {}

  private Comparisons.Standing judge(Context context) throws IOException {
    Judged judged = read(context, Judged.class);
    bench.comparisons.judge(judged.id, judged.verdict);
    return bench.comparisons.standing();
  }

  private Opinions.Overview uphold(Context context) throws IOException {
    Operation.Adopt refused = read(context, Operation.Adopt.class);
    bench.opinions.uphold(refused.opinion(), refused.kind(), refused.word());
    return bench.opinions.overview();
  }

  private Opinions.Overview dismiss(Context context) {
    bench.opinions.dismiss(text(context, "annotator"));
    return bench.opinions.overview();
  }

  private Map<String, String> focus(String pattern) {
    bench.ranking.focus(pattern);
    return Map.of("pattern", bench.ranking.focus());
  }

  private Desk.Receipt change(Context context) throws IOException {
    return bench.change(number(context.pathParam("id")), read(context, Desk.Change.class));
  }

  private Workbench.Status startFrom(String model) {
    bench.startFrom(model);
    return bench.status();
  }

  private Workbench.Status adapt() {
    bench.rounds.start();
    return bench.status();
  }

  private Workbench.Status use(int round) {
    bench.models.use(round);
    bench.ranking.job.restart();
    return bench.status();
  }

  /**
   * A file of a folder comes with its path, and gets the id that the command line would give it.
   */
  private Map<String, Object> addText(Context context) throws IOException {
    Input input = upload(context, MAX_POOL);
    int depth = (int) Math.max(1, input.name().chars().filter(c -> c == '/').count());
    String id = DocumentIds.of(List.of(input.name()), List.of(depth)).get(0);
    boolean withPath =
        input.name().contains("/") || DocumentIds.needPaths(List.of(input.name()), List.of(id));
    List<String> notes = new ArrayList<>();
    return Map.of(
        "added", bench.pool.add(input.withId(id, withPath), true, notes::add), "notes", notes);
  }

  private Imports.Imported importFile(Context context) throws IOException {
    return bench.importFile(
        upload(context, MAX_IMPORT), flag(context, "test"), flag(context, "replace"));
  }

  /** The request's body as a file. Its name serves only for messages and to tell the format. */
  private static Input upload(Context context, long limit) throws IOException {
    String name = text(context, "name").isEmpty() ? "upload" : text(context, "name");
    String format = text(context, "format");
    String encoding = text(context, "encoding");
    require(
        encoding.isEmpty() || Charset.availableCharsets().containsKey(encoding),
        "unknown encoding");
    require(context.req().getContentLengthLong() != 0, name + ": the file is empty");
    return Input.of(name, body(context, name, limit))
        .withCharset(encoding.isEmpty() ? StandardCharsets.UTF_8 : Charset.forName(encoding))
        .from(format.isEmpty() ? null : format);
  }

  /** The request's body, unzipped. It is refused as soon as it is known to pass the limit. */
  private static InputStream body(Context context, String name, long limit) throws IOException {
    ContentTooLargeResponse refusal =
        new ContentTooLargeResponse(
            "%s has more than the %d MB that the workbench takes at once, counted unzipped"
                .formatted(name, limit / MEGABYTE));
    if (context.req().getContentLengthLong() > limit) {
      throw refusal;
    }
    // It stays open, so that the rest can be discarded after a failure.
    InputStream sent = CloseShieldInputStream.wrap(context.bodyInputStream());
    return BoundedInputStream.builder()
        .setInputStream(Input.of(name, sent).bytes())
        .setMaxCount(limit + 1)
        .setOnMaxCount(
            (max, count) -> {
              throw refusal;
            })
        .get();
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

  private static Handler json(IOFunction<Context, Object> call) {
    return context -> {
      try {
        reply(context, call.apply(context));
      } catch (OutOfMemoryError e) {
        throw new MemoryException(e);
      }
    };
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
    Servers.discardBody(context, MAX_POOL);
    boolean worded = e instanceof GraftException || e instanceof HttpResponseException;
    reply(
        context, Map.of("error", worded ? String.valueOf(e.getMessage()) : "internal error: " + e));
  }

  @Override
  public void close() {
    javalin.stop();
  }
}
