package dev.graft.bench.drive;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;

/** A program with default options that runs one command after another, each given as a line. */
public final class Worker extends Service {
  private static final String BENCH = Processes.inCheckout("bench/target/graft-bench.jar");

  /** Carries out a command inside the worker. */
  interface Handler {
    void run(String[] command) throws Exception;
  }

  private Worker(Processes processes, int cores, List<String> program) throws IOException {
    super(processes, cores, program);
  }

  /** A program that calls the public API, with or without the Vector API's module. */
  public static Worker library(Processes processes, int cores, String heap, boolean vectors)
      throws IOException {
    List<String> program = new ArrayList<>(List.of(Processes.JAVA, "-Xmx" + heap));
    if (vectors) {
      program.add(Processes.VECTORS);
    }
    String libraries = Processes.inCheckout("app/target/lib") + "/*";
    program.addAll(List.of("-cp", BENCH + ":" + libraries, LibraryCalls.class.getName()));
    return new Worker(processes, cores, program);
  }

  /** The Python package, which must be installed for the first {@code python3} on the path. */
  public static Worker python(Processes processes, int cores, String heap) throws IOException {
    String script = Processes.inCheckout("bench/python_calls.py");
    return new Worker(
        processes, cores, List.of("env", "GRAFT_OPTS=-Xmx" + heap, "python3", script));
  }

  /** A driver that runs each of the Spark jobs in a new local context. */
  public static Worker spark(Processes processes, int cores) throws IOException {
    String classes = String.join(":", SparkRun.LIBRARIES, SparkRun.JAR, BENCH);
    return new Worker(
        processes,
        cores,
        Processes.join(
            SparkRun.java(),
            "-Dspark.master=local[*]",
            "-cp",
            classes,
            SparkCalls.class.getName()));
  }

  public Cost call(List<String> command) throws IOException, InterruptedException {
    return measure(
        () -> {
          Writer out = process.outputWriter(UTF_8);
          out.append(String.join("\t", command)).append('\n').flush();
          readLine();
        });
  }

  /** The worker's own side. A failure ends it. */
  static void serve(Handler handler) throws Exception {
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    System.out.println("ready");
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      handler.run(line.split("\t", -1));
      // The heap shrinks, so that this command's garbage does not count towards the next's peak.
      System.gc();
      System.out.println("done");
    }
  }
}
