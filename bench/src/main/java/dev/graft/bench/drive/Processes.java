package dev.graft.bench.drive;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Runs programs in a working folder, pinned to some cores by {@code taskset}. */
public final class Processes {
  public static final int ALL_CORES = Runtime.getRuntime().availableProcessors();
  static final String JAVA = Path.of(System.getProperty("java.home"), "bin", "java").toString();
  static final String VECTORS = "--add-modules=jdk.incubator.vector";

  private final Path work;

  public Processes(Path work) {
    this.work = work;
  }

  /** Runs a command of the launcher to its end, in a heap of this size. */
  public Cost graft(int cores, String heap, Object... arguments)
      throws IOException, InterruptedException {
    return time(cores, launcher(heap, arguments));
  }

  /** Runs a command of another checkout's launcher, in its usual heap. */
  public Cost other(Path checkout, int cores, Object... arguments)
      throws IOException, InterruptedException {
    return time(
        cores, join(List.of(checkout.resolve("graft").toAbsolutePath().toString()), arguments));
  }

  /** The same with a folder in which it may keep an encoder's vectors. */
  public Cost cached(Path checkout, Path cache, int cores, Object... arguments)
      throws IOException, InterruptedException {
    String launcher = checkout.resolve("graft").toAbsolutePath().toString();
    return time(cores, join(List.of("env", "GRAFT_CACHE=" + cache, launcher), arguments));
  }

  /** Runs a command of MaltParser, whose model lives in the working folder. */
  public Cost malt(int cores, Object... arguments) throws IOException, InterruptedException {
    String libraries = inCheckout("bench/target/lib") + "/*";
    return time(
        cores,
        join(List.of(JAVA, "-cp", libraries, "org.maltparser.Malt", "-c", "malt"), arguments));
  }

  /** The launchers replace themselves with the JVM, so the process that this starts is Graft's. */
  static List<String> launcher(String heap, Object... arguments) {
    return join(
        List.of("env", "-u", "GRAFT_TOKEN", "GRAFT_OPTS=-Xmx" + heap, inCheckout("graft")),
        arguments);
  }

  static String inCheckout(String path) {
    return Path.of(path).toAbsolutePath().toString();
  }

  static List<String> join(List<String> program, Object... arguments) {
    return Stream.concat(program.stream(), Arrays.stream(arguments).map(Object::toString)).toList();
  }

  /** Starts a program, whose messages go to {@link #messages}. */
  Process start(int cores, List<String> program) throws IOException {
    return builder(cores, program).start();
  }

  /** What the last program wrote to standard error. */
  String messages() throws IOException {
    return Files.readString(work.resolve("messages"));
  }

  /** Runs a program to its end under GNU time. */
  Cost time(int cores, List<String> program) throws IOException, InterruptedException {
    List<String> timed = join(List.of("time", "-o", "cost", "-f", "%U %S %M"), program.toArray());
    ProcessBuilder builder = builder(cores, timed).redirectOutput(work.resolve("output").toFile());
    long start = System.nanoTime();
    if (builder.start().waitFor() != 0) {
      throw new IOException(messages());
    }
    double wall = Cost.secondsSince(start);
    double[] cost =
        Arrays.stream(Files.readString(work.resolve("cost")).split(" "))
            .mapToDouble(Double::parseDouble)
            .toArray();
    return new Cost(wall, cost[0] + cost[1], cost[2] / 1024);
  }

  private ProcessBuilder builder(int cores, List<String> program) {
    List<String> command = new ArrayList<>(List.of("taskset", "-c", "0-" + (cores - 1)));
    command.addAll(program);
    return new ProcessBuilder(command)
        .directory(work.toFile())
        .redirectError(work.resolve("messages").toFile());
  }
}
