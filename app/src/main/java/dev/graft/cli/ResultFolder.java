package dev.graft.cli;

import dev.graft.cli.options.ExperimentOptions;
import dev.graft.cli.options.Overwrites;
import dev.graft.cli.report.CurveCsv;
import dev.graft.cli.report.CurvePlot;
import dev.graft.cli.report.CurveTable;
import dev.graft.experiment.Curves;
import dev.graft.experiment.Trial;
import dev.graft.format.Failures;
import dev.graft.format.Input;
import dev.graft.format.Output;
import dev.graft.pipeline.Provenance;
import dev.graft.stage.Training;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The folder in which an experiment keeps its scores as it goes, then its table and plots. */
final class ResultFolder {
  private static final String SETUP = "setup.txt";
  private static final String SCORES = "scores.csv";

  private final Path folder;
  private final Overwrites overwrites;
  private final List<Input> inputs;
  private final @Nullable Path[] otherInputs;

  /** None of the inputs will be written over. */
  ResultFolder(ExperimentOptions options, List<Input> inputs, @Nullable Path... otherInputs) {
    folder = options.folder();
    overwrites = options.overwrites();
    this.inputs = inputs;
    this.otherInputs = otherInputs;
  }

  /**
   * Runs the trials that the folder lacks, then reports on all that it holds.
   *
   * @param setup all that the scores depend on besides the trials
   * @param unit what the sizes count
   */
  Curves run(Provenance setup, List<Trial> trials, String unit, Training training) {
    Curves curves =
        resume(
                setup.facts().stream()
                    .map(fact -> (fact.name() + ": " + fact.value()).strip())
                    .toList())
            .complete(
                trials,
                training.threads(),
                training.progress(),
                partial -> write(SCORES, CurveCsv.of(partial)));
    String table = CurveTable.of(curves, unit);
    write("table.md", table);
    try (Output out = Output.standardOutput()) {
      out.write(table);
      out.commit();
    }
    for (String measure : curves.measures()) {
      String name = measure.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-");
      write(name + ".svg", CurvePlot.svg(curves, measure, unit));
    }
    training.progress().note("the table, scores and plots are in " + folder);
    return curves;
  }

  private Curves resume(List<String> setup) {
    Path scores = folder.resolve(SCORES);
    Path saved = folder.resolve(SETUP);
    try {
      Files.createDirectories(folder);
      if (Files.exists(scores)) {
        List<String> before = Files.exists(saved) ? Files.readAllLines(saved) : List.of();
        if (before.equals(setup)) {
          return CurveCsv.read(scores);
        }
        String changed =
            setup.stream().filter(line -> !before.contains(line)).findFirst().orElse("data");
        overwrites.refuse(
            folder,
            "the scores of another experiment, which differs in '"
                + changed.split(":", 2)[0]
                + "'");
        // First, or a run that is stopped early would leave the old scores under the new setup.
        Overwrites.sources(scores, inputs, otherInputs);
        Files.delete(scores);
      } else {
        refuseOthersFiles(setup);
      }
      write(SETUP, String.join("\n", setup) + "\n");
      return Curves.EMPTY;
    } catch (IOException e) {
      throw Failures.cannot("use", folder.toString(), e);
    }
  }

  /** Without scores, only a run that was stopped early can have left anything: its setup. */
  private void refuseOthersFiles(List<String> setup) throws IOException {
    String first = setup.get(0).split(":", 2)[0] + ":";
    try (DirectoryStream<Path> files =
        Files.newDirectoryStream(folder, "{setup.txt,table.md,*.svg}")) {
      for (Path file : files) {
        if (!file.endsWith(SETUP)
            || !Files.readString(file, StandardCharsets.ISO_8859_1).startsWith(first)) {
          overwrites.refuse(folder, file.getFileName() + ", which is not an experiment's");
        }
      }
    }
  }

  private void write(String name, String text) {
    Path file = folder.resolve(name);
    try (Output out = Output.to(file, Overwrites.sources(file, inputs, otherInputs))) {
      out.write(text);
      out.commit();
    }
  }
}
