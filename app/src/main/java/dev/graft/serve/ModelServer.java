package dev.graft.serve;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.graft.error.GraftException;
import dev.graft.error.MemoryException;
import dev.graft.http.Servers;
import dev.graft.pipeline.Model;
import io.javalin.Javalin;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import io.javalin.util.JavalinBindException;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.commons.io.IOUtils;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/** A model behind HTTP: UDPipe's protocol, Graft's own JSON API, and a page. */
public final class ModelServer implements AutoCloseable {
  /** A GET carries its text in the request line. */
  private static final int MAX_HEADER = 64 << 10;

  private static final int MAX_DISCARDED = 16 << 20;

  /** Threads beyond those of admitted requests, which refuse the others and answer the checks. */
  private static final int SPARE_THREADS = 32;

  /**
   * What a server may take on.
   *
   * @param threads requests that are annotated at once
   * @param queue further requests that may wait
   * @param maxBody the most bytes in a request's body
   * @param patience how long a client may send or read before another can take its place
   */
  public record Limits(int threads, int queue, int maxBody, Duration patience) {
    public Limits(int threads, int queue, int maxBody) {
      this(threads, queue, maxBody, Duration.ofSeconds(3));
    }
  }

  private final Access access;
  private final Admission admission;
  private final Consumer<String> log;
  private final Javalin javalin;

  /**
   * Starts to listen.
   *
   * @param names what clients may call the model; answers have the first
   * @param port 0 for any free one
   * @param log told of internal errors, without their messages, which might quote a user's text
   */
  public ModelServer(
      Model model,
      List<String> names,
      Access access,
      int port,
      Limits limits,
      Consumer<String> log) {
    this.access = access;
    this.log = log;
    admission = new Admission(limits);
    model.open();
    UdpipeApi udpipe = new UdpipeApi(model, names);
    JsonApi json = new JsonApi(model, names.get(0), udpipe.licences(), limits);
    javalin =
        Servers.create(
            config -> {
              config.jetty.threadPool =
                  new QueuedThreadPool(limits.threads + limits.queue + SPARE_THREADS);
              config.jetty.modifyHttpConfiguration(http -> http.setRequestHeaderSize(MAX_HEADER));
              Servers.addPage(config, "serve");
              route(config.routes, udpipe, json, new FactsApi(model, limits));
            },
            this::fail);
    String host = access.address().getHostAddress();
    try {
      javalin.start(host, port);
    } catch (JavalinBindException e) {
      throw new GraftException(
          "cannot listen on " + host + ", port " + port + "; try another --host or --port", e);
    }
  }

  private void route(RoutesConfig routes, UdpipeApi udpipe, JsonApi json, FactsApi facts) {

    Servers.get(routes, "/openapi.json", ModelServer::describe);
    Servers.get(routes, "/health", this::health);
    Servers.get(routes, "/v1/model", guarded(context -> json.model().send(context)));
    routes.post("/v1/annotate", guarded(context -> admission.serve(context, json::read)));
    routes.post("/v1/extract", guarded(context -> admission.serve(context, facts::extract)));
    routes.post("/v1/search", guarded(context -> admission.serve(context, facts::search)));
    // UDPipe's clients send no header of ours, so their URL may hold the token.
    for (String base : List.of("", "/token/{" + Access.TOKEN + "}")) {
      Map.<String, Handler>of(
              "/models", context -> udpipe.models().send(context),
              "/process", context -> admission.serve(context, udpipe::read))
          .forEach(
              (path, handler) -> {
                Servers.get(routes, base + path, guarded(handler));
                routes.post(base + path, guarded(handler));
              });
    }
  }

  private Handler guarded(Handler handler) {
    return context -> {
      access.check(context);
      handler.handle(context);
    };
  }

  private static void describe(Context context) throws IOException {
    new Reply(Reply.JSON_TYPE, IOUtils.resourceToByteArray("/dev/graft/serve/openapi.json"))
        .send(context);
  }

  private void health(Context context) throws IOException {
    admission.checkOpen();
    Reply.json(Map.of("status", "ok", "requests", admission.held())).send(context);
  }

  private void fail(Exception e, Context context) {
    String message = String.valueOf(e.getMessage());
    if (e instanceof HttpResponseException refusal) {
      context.status(refusal.getStatus());
    } else if (e instanceof MemoryException) {
      context.status(HttpStatus.SERVICE_UNAVAILABLE);
      log.accept(message);
      message = "the server is out of memory; send less text at once";
    } else if (e instanceof GraftException) {
      context.status(HttpStatus.BAD_REQUEST);
    } else if (e instanceof IOException) {
      context.status(HttpStatus.BAD_REQUEST);
      message = "the request was cut short";
    } else {
      context.status(HttpStatus.INTERNAL_SERVER_ERROR);
      message = "internal error";
      log.accept(message + ": " + e.getClass().getName() + Arrays.toString(e.getStackTrace()));
    }
    if (context.status() == HttpStatus.SERVICE_UNAVAILABLE) {
      context.header("Retry-After", "1");
    } else if (context.status() == HttpStatus.UNAUTHORIZED) {
      context.header("WWW-Authenticate", "Bearer");
    }
    Servers.discardBody(context, MAX_DISCARDED);
    boolean udpipe = context.path().endsWith("/process") || context.path().endsWith("/models");
    Reply reply =
        udpipe
            ? new Reply("text/plain", (message + "\n").getBytes(UTF_8))
            : Reply.json(Map.of("error", message));
    context.contentType(reply.contentType()).result(reply.body());
  }

  public int port() {
    return javalin.port();
  }

  /** Refuses new requests, finishes those that were admitted, and stops. */
  @Override
  public void close() {
    admission.close();
    javalin.stop();
  }
}
