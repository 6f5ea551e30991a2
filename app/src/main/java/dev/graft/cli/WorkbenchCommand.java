package dev.graft.cli;

import dev.graft.active.Task;
import dev.graft.cli.options.InputOptions;
import dev.graft.cli.options.ModelOptions;
import dev.graft.cli.options.TrainingOptions;
import dev.graft.error.GraftException;
import dev.graft.error.UsageException;
import dev.graft.format.DocumentIds;
import dev.graft.format.Input;
import dev.graft.stage.Training;
import dev.graft.workbench.Workbench;
import dev.graft.workbench.run.WorkbenchOptions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "workbench", description = "Select, correct and adapt in a browser.")
final class WorkbenchCommand implements Callable<Integer> {
  private static final int MAX_PORT = 65_535;

  @Parameters(paramLabel = "DIR", description = "The folder that keeps the work; made if missing.")
  private Path folder = Path.of("");

  @Option(
      names = "--pool",
      paramLabel = "FILE",
      description = "Text, documents or a folder of them, to select from.")
  private List<Path> pools = new ArrayList<>();

  @Option(
      names = "--test",
      paramLabel = "FILE",
      description = "Annotation to score the rounds on, in place of a random share.")
  private @Nullable Path test;

  @Option(
      names = "--port",
      paramLabel = "N",
      description = "Port on 127.0.0.1. Default: the last run's, or any free one.")
  private @Nullable Integer port;

  @Option(
      names = "--batch",
      paramLabel = "N",
      description = "Adapt after this many sentences. Default: 20.")
  private int batch = 20;

  @Option(
      names = "--held-out",
      paramLabel = "PERCENT",
      description = "The share of sentences drawn at random to score on. Default: 20.")
  private int heldOut = 20;

  @Option(
      names = "--max-length",
      paramLabel = "N",
      description = "Offer no sentence of more words. Default: 100.")
  private int maxLength = 100;

  @Option(
      names = "--for",
      paramLabel = "TASK",
      description =
          "facts; or in the tree editor, trees or both trees and roles. Default: as in the last run, or facts.")
  private @Nullable String task;

  @Mixin private ModelOptions model = new ModelOptions();
  @Mixin private InputOptions input = new InputOptions();
  @Mixin private TrainingOptions training = new TrainingOptions();

  private @Nullable Task task() {
    return task == null
        ? null
        : switch (task) {
          case "facts" -> Task.ROLES;
          case "trees", "both" -> Task.named(task);
          default -> throw new UsageException("the workbench is --for facts, trees or both");
        };
  }

  /** Serves until the process is stopped. All work is on disk, so any way to stop it is safe. */
  @Override
  public Integer call() throws InterruptedException {
    if (port != null && (port < 0 || port > MAX_PORT)) {
      throw new UsageException("--port must be between 0 and " + MAX_PORT);
    }
    Training settings = training.training(input).withEncoder(model.encoder());
    WorkbenchOptions options = new WorkbenchOptions(batch, heldOut, maxLength, task(), settings);
    try (Workbench bench =
        Workbench.open(folder, model.file() == null ? null : model.load(), options)) {
      Path named = model.file();
      if (named != null) {
        bench.nameModel(String.valueOf(named.getFileName()));
      }
      if (test != null) {
        bench.addTest(input.sideInput(test));
      }
      for (Input text :
          pools.isEmpty() ? List.<Input>of() : DocumentIds.assign(input.inputs(pools))) {
        try {
          bench.addText(text);
        } catch (GraftException e) {
          text.fail(e);
          settings.progress().note("left out " + e.getMessage());
        }
      }
      String address = bench.serve(port);
      settings.progress().note("open this address in a browser; Ctrl-C stops the workbench");
      System.out.println(address);
      System.out.flush();
      Thread.currentThread().join();
    }
    return 0;
  }
}
