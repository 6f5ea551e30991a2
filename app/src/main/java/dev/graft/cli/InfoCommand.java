package dev.graft.cli;

import dev.graft.format.Output;
import dev.graft.learn.Setting;
import dev.graft.learn.Settings;
import dev.graft.pipeline.Bundled;
import dev.graft.pipeline.EncoderHandle;
import dev.graft.pipeline.Model;
import dev.graft.pipeline.Provenance;
import dev.graft.pipeline.StageKind;
import dev.graft.text.Printable;
import java.nio.file.Path;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "info", description = "Print a model's stages, labels, settings and ancestry.")
final class InfoCommand implements Runnable {
  @Parameters(
      paramLabel = "MODEL",
      arity = "0..1",
      description = "Model file, en-large or en-xl. Default: en, the fast English model.")
  private @Nullable Path file;

  @Option(names = "--settings", description = "List what --set can change, instead of a model.")
  private boolean settings;

  private final StringBuilder text = new StringBuilder();

  @Override
  public void run() {
    if (settings) {
      for (Setting setting : StageKind.settings()) {
        text.append(setting.name()).append('=').append(Settings.format(setting.standard()));
        text.append("\n    ").append(setting.help()).append('\n');
      }
    } else {
      describe(file == null ? Model.bundled() : Bundled.orFile(file));
    }
    try (Output out = Output.standardOutput()) {
      out.write(text);
      out.commit();
    }
  }

  private void describe(Model model) {
    text.append("model\n");
    line("format version", Integer.toString(model.version()));
    line("profile", model.recipe().profile().toString());
    line("SHA-256", model.hash());
    line(
        "stages",
        model.stages().stream().map(StageKind::toString).collect(Collectors.joining(", ")));
    EncoderHandle encoder = model.encoder();
    if (encoder != null) {
      line("encoder", encoder.name() + ", hash " + encoder.hash());
    }
    if (model.domains() > 1) {
      line(
          "domains",
          "the source and " + (model.domains() - 1) + " more; the newest one's stages follow");
    }
    for (StageKind kind : model.stages()) {
      text.append('\n').append(kind).append('\n');
      model.stage(kind).describe().forEach(this::line);
    }
    if (!model.rules().isEmpty()) {
      text.append("\nrules\n");
      model
          .rules()
          .lines()
          .forEach(rule -> text.append("  ").append(Printable.of(rule)).append('\n'));
    }
    text.append("\nancestry, oldest first");
    for (Provenance run : model.ancestry()) {
      text.append('\n');
      run.facts().forEach(fact -> line(fact.name(), fact.value()));
    }
  }

  /** Labels come from users' files, and must not drive the terminal. */
  private void line(String name, String value) {
    text.append("  ").append(Printable.of(name + ": " + value)).append('\n');
  }
}
