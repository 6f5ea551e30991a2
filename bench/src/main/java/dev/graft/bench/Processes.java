package dev.graft.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Times Graft and MaltParser as whole processes, pinned to some cores with {@code taskset}. */
final class Processes {
  private final Path work;

  Processes(Path work) {
    this.work = work;
  }

  /** Seconds for a command of the launcher, in a heap of this size. */
  double graft(int cores, String heap, Object... arguments)
      throws IOException, InterruptedException {
    return time(
        cores,
        List.of("env", "GRAFT_OPTS=-Xmx" + heap, Path.of("graft").toAbsolutePath()),
        arguments);
  }

  /** Seconds for a command of MaltParser, whose model lives in the working folder. */
  double malt(int cores, Object... arguments) throws IOException, InterruptedException {
    Path libraries = Path.of("bench/target/lib").toAbsolutePath();
    String home = System.getenv("JAVA_HOME");
    String java = home == null ? "java" : home + "/bin/java";
    return time(
        cores,
        List.of(java, "-cp", libraries + "/*", "org.maltparser.Malt", "-c", "malt"),
        arguments);
  }

  /** What the last process printed. */
  String output() throws IOException {
    return Files.readString(work.resolve("output"));
  }

  private double time(int cores, List<Object> program, Object... arguments)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of("taskset", "-c", "0-" + (cores - 1)));
    program.forEach(word -> command.add(word.toString()));
    Arrays.stream(arguments).forEach(word -> command.add(word.toString()));
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(work.toFile())
            .redirectErrorStream(true)
            .redirectOutput(work.resolve("output").toFile());
    long start = System.nanoTime();
    if (builder.start().waitFor() != 0) {
      throw new IOException(String.join(" ", command) + " failed:\n" + output());
    }
    return (System.nanoTime() - start) / 1e9;
  }
}
