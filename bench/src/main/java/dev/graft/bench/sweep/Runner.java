package dev.graft.bench.sweep;

import dev.graft.bench.drive.Cost;
import dev.graft.bench.drive.Inputs;
import dev.graft.bench.drive.Processes;
import dev.graft.bench.drive.Server;
import dev.graft.bench.drive.Service;
import dev.graft.bench.drive.WorkbenchDriver;
import dev.graft.bench.drive.Worker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs command lines through one interface, on all cores. The libraries, the server and Spark stay
 * up from one job to the next, as they do in use.
 */
final class Runner implements AutoCloseable {
  private static final String HEAP = "1g";
  private static final int CORES = Processes.ALL_CORES;

  private final Route route;
  private final Inputs inputs;
  private final Samples samples;
  private final Processes processes;
  private @Nullable Service service;
  private List<String> model = List.of();

  Runner(Route route, Inputs inputs, Samples samples) {
    this.route = route;
    this.inputs = inputs;
    this.samples = samples;
    processes = new Processes(inputs.work());
  }

  /** The cost of getting ready for a first job. */
  Cost start() throws IOException, InterruptedException {
    return switch (route) {
      case CLI -> processes.graft(CORES, HEAP, "--version");
      case WORKBENCH -> {
        try (WorkbenchDriver bench = workbench(page(), List.of())) {
          yield bench.soFar();
        }
      }
      default -> service().soFar();
    };
  }

  Cost run(List<String> command) throws IOException, InterruptedException {
    return switch (route) {
      case CLI ->
          processes.graft(
              CORES, HEAP, withOutput(command, "train|adapt|distill|experiment").toArray());
      case API, PYTHON, SPARK -> ((Worker) service()).call(withOutput(command, ".*"));
      case HTTP -> server(command).call(command);
      case WORKBENCH -> {
        Path file = Path.of(command.get(1));
        yield command.get(0).equals("select") ? rank(file, command) : adapt(file, command);
      }
    };
  }

  private List<String> withOutput(List<String> command, String whose) throws IOException {
    List<String> words = new ArrayList<>(command);
    if (command.get(0).matches(whose)) {
      words.add("--output=" + inputs.fresh("out"));
    }
    return words;
  }

  private Service service() throws IOException {
    if (service == null) {
      List<String> options = new ArrayList<>(model);
      options.add("--max-body=16384");
      service =
          switch (route) {
            case API -> Worker.library(processes, CORES, HEAP, true);
            case PYTHON -> Worker.python(processes, CORES, HEAP);
            case SPARK -> Worker.spark(processes, CORES);
            default -> new Server(processes, CORES, HEAP, options.toArray());
          };
    }
    return service;
  }

  /** A server has one model. */
  private Server server(List<String> command) throws IOException {
    List<String> wanted = model(command);
    if (!wanted.equals(model)) {
      close();
      model = wanted;
    }
    return (Server) service();
  }

  private Cost rank(Path pool, List<String> command) throws IOException, InterruptedException {
    try (WorkbenchDriver bench = workbench(pool, command)) {
      bench.await("reading", "ranking");
      return bench.soFar();
    }
  }

  private Cost adapt(Path gold, List<String> command) throws IOException, InterruptedException {
    try (WorkbenchDriver bench = workbench(page(), command)) {
      bench.await("reading", "ranking", "teaching");
      return bench.measure(
          () -> {
            bench.importGold(Files.readString(gold));
            bench.adapt();
          });
    }
  }

  private Path page() throws IOException {
    return samples.files("text", Shape.SMALL, 0).get(0);
  }

  private WorkbenchDriver workbench(Path pool, List<String> command) throws IOException {
    List<String> options = new ArrayList<>(model(command));
    options.addAll(List.of("--pool=" + pool, "--for=both"));
    return new WorkbenchDriver(processes, HEAP, inputs.fresh("workbench"), options.toArray());
  }

  private static List<String> model(List<String> command) {
    return command.stream().filter(word -> word.startsWith("--model=")).toList();
  }

  /** Stops the process that stays, if any. The next job starts another. */
  @Override
  public void close() {
    if (service != null) {
      service.close();
      service = null;
    }
  }
}
