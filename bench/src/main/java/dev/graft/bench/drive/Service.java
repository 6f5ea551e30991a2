package dev.graft.bench.drive;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.List;

/** A process that prints one line when it is ready, and then stays to take work. */
public abstract class Service implements AutoCloseable {
  private final long began = System.nanoTime();
  private final Processes processes;
  final Process process;
  final String greeting;

  Service(Processes processes, int cores, List<String> program) throws IOException {
    this.processes = processes;
    process = processes.start(cores, program);
    greeting = readLine();
  }

  final String readLine() throws IOException {
    String line = process.inputReader(UTF_8).readLine();
    if (line == null) {
      throw new IOException(processes.messages());
    }
    return line;
  }

  /** The cost of its whole life until now. */
  public final Cost soFar() throws IOException {
    return Cost.since(began, process);
  }

  public final Cost measure(Cost.Job job) throws IOException, InterruptedException {
    return Cost.of(process, job);
  }

  @Override
  public final void close() {
    process.destroy();
    process.onExit().join();
  }
}
