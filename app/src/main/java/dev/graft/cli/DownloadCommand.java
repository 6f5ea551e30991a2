package dev.graft.cli;

import dev.graft.cli.report.ConsoleProgress;
import dev.graft.encode.Encoders;
import dev.graft.error.UsageException;
import dev.graft.learn.Progress;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "download",
    description = "Get an encoder from huggingface.co, for the models that need it.",
    footer = {"%nExample:", "  graft download FacebookAI/xlm-roberta-base"})
final class DownloadCommand implements Runnable {
  @Parameters(paramLabel = "NAME", description = "The encoder's name on Hugging Face.")
  private Path name = Path.of("");

  @Override
  public void run() {
    if (Encoders.hubName(name).isEmpty()) {
      throw new UsageException(
          "give a name such as FacebookAI/roberta-base, whose first part is no folder here");
    }
    Progress progress = new ConsoleProgress();
    progress.note(Encoders.open(name, progress).name() + " is ready");
  }
}
