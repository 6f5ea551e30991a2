package dev.graft.cli;

import dev.graft.cli.options.ModelOptions;
import dev.graft.cli.options.ThreadOptions;
import dev.graft.error.UsageException;
import dev.graft.format.Failures;
import dev.graft.serve.Access;
import dev.graft.serve.ModelServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "serve", description = "Serve a model over HTTP, also to UDPipe's clients.")
final class ServeCommand implements Callable<Integer> {
  private static final int MAX_PORT = 65_535;
  private static final int MAX_QUEUE = 4096;
  private static final int MAX_KILOBYTES = 16 << 10;

  @Mixin private ModelOptions model = new ModelOptions();
  @Mixin private ThreadOptions threads = new ThreadOptions();

  @Option(names = "--port", paramLabel = "N", description = "0 takes any free one. Default: 8001.")
  private int port = 8001;

  @Option(
      names = "--host",
      paramLabel = "ADDRESS",
      description = "Where to listen; all but loopback need a token. Default: 127.0.0.1.")
  private String host = "127.0.0.1";

  @Option(
      names = "--token-file",
      paramLabel = "FILE",
      description = "Holds the token that clients must send. Default: the variable GRAFT_TOKEN.")
  private @Nullable Path tokenFile;

  @Option(names = "--no-token", description = "Answer everybody who can reach the address.")
  private boolean noToken;

  @Option(
      names = "--name",
      paramLabel = "NAME",
      description = "A name by which clients may ask for the model. Default: the file's.")
  private List<String> names = new ArrayList<>();

  @Option(
      names = "--queue",
      paramLabel = "N",
      description = "Requests that may wait for a thread; more get 503. Default: 32.")
  private int queue = 32;

  @Option(
      names = "--max-body",
      paramLabel = "KB",
      description = "The largest request; a larger one gets 413. Default: 1024.")
  private int kilobytes = 1024;

  /** Serves until the process is told to end, and then finishes the running requests. */
  @Override
  public Integer call() throws InterruptedException {
    checkRange("--port", port, 0, MAX_PORT);
    checkRange("--queue", queue, 0, MAX_QUEUE);
    checkRange("--max-body", kilobytes, 1, MAX_KILOBYTES);
    Access access = new Access(address(), token(), noToken);
    ModelServer.Limits limits = new ModelServer.Limits(threads.count(), queue, kilobytes << 10);
    ModelServer server =
        new ModelServer(model.load(), names(), access, port, limits, System.err::println);
    Runtime.getRuntime().addShutdownHook(new Thread(server::close));
    boolean bare = host.contains(":") && !host.startsWith("[");
    System.out.println("http://" + (bare ? "[" + host + "]" : host) + ":" + server.port());
    System.out.flush();
    Thread.currentThread().join();
    return 0;
  }

  private static void checkRange(String option, int value, int min, int max) {
    if (value < min || value > max) {
      throw new UsageException(option + " must be between " + min + " and " + max);
    }
  }

  private InetAddress address() {
    try {
      return InetAddress.getAllByName(host)[0];
    } catch (UnknownHostException e) {
      throw new UsageException("unknown --host '" + host + "'");
    }
  }

  private @Nullable String token() {
    if (tokenFile == null) {
      return System.getenv("GRAFT_TOKEN");
    }
    try {
      return Files.readString(tokenFile).replace("\ufeff", "").strip();
    } catch (IOException e) {
      throw Failures.cannot("read", tokenFile.toString(), e);
    }
  }

  private List<String> names() {
    if (!names.isEmpty()) {
      return names;
    }
    Path file = model.file();
    return file == null
        ? List.of("english", "en", "eng")
        : List.of(String.valueOf(file.getFileName()).replaceFirst("\\.graft(\\.gz)?$", ""));
  }
}
