package dev.graft.cli;

import dev.graft.check.Check;
import dev.graft.cli.options.InputOptions;
import dev.graft.cli.options.Overwrites;
import dev.graft.cli.report.ConsoleProgress;
import dev.graft.format.Input;
import dev.graft.format.Output;
import dev.graft.pipeline.Bundled;
import dev.graft.pipeline.Model;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "check",
    description = "List every problem in a file, and sum up its data. Exits with 1 on an error.",
    footer = {"%nExample:", "  graft check corrected.conllu -m en"})
final class CheckCommand implements Callable<Integer> {
  @Parameters(paramLabel = "FILE", description = "Sentences or text. Default: standard input.")
  private List<Path> files = new ArrayList<>();

  @Option(
      names = {"-m", "--model"},
      paramLabel = "MODEL",
      description = "Also show how far the data is from this model; en is the bundled one.")
  private @Nullable Path modelFile;

  @Mixin private InputOptions inputOptions = new InputOptions();

  @Override
  public Integer call() {
    List<Input> inputs = inputOptions.inputs(files);
    Model model = modelFile == null ? null : Bundled.orFile(modelFile, new ConsoleProgress());
    boolean sound = true;
    try (Output out = Overwrites.standardOutput(inputs, modelFile)) {
      for (int i = 0; i < inputs.size(); i++) {
        out.write(i == 0 ? "" : "\n");
        sound &= Check.run(inputs.get(i), model, line -> out.write(line + "\n"));
        out.flush();
      }
      out.commit();
    }
    return sound ? 0 : 1;
  }
}
