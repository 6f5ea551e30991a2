package dev.graft.cli;

import dev.graft.active.Strategy;
import dev.graft.active.Task;
import dev.graft.cli.options.ScorerOptions;
import dev.graft.format.DocumentFormat;
import dev.graft.format.Format;
import dev.graft.format.Output;
import dev.graft.format.table.TableFormat;
import dev.graft.parse.combine.Combination;
import dev.graft.pipeline.StageKind;
import dev.graft.stage.Method;
import dev.graft.stage.Profile;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

@Command(
    name = "completion",
    description = "Print a script for tab completion in bash and zsh.",
    footer = {
      "%nSave it, and load it from ~/.bashrc or ~/.zshrc:",
      "  graft completion > ~/.graft-completion",
      "  echo 'source ~/.graft-completion' >> ~/.bashrc"
    })
final class CompletionCommand implements Runnable {
  @Override
  public void run() {
    CommandLine graft = Main.withAllCommands();
    addValues(graft);
    try (Output out = Output.standardOutput()) {
      out.write(AutoComplete.bash("graft", graft));
      out.commit();
    }
  }

  /** The values are added here and not where the options are, so that no other command pays. */
  private static void addValues(CommandLine command) {
    CommandSpec spec = command.getCommandSpec();
    for (OptionSpec option : List.copyOf(spec.options())) {
      List<String> values =
          values(spec.name(), option).map(v -> v.toString().toLowerCase(Locale.ROOT)).toList();
      if (!values.isEmpty()) {
        // The script names a list after its option's label, which other options may share.
        OptionSpec.Builder changed = option.toBuilder().paramLabel(option.longestName());
        spec.remove(option).addOption(changed.completionCandidates(values).build());
      }
    }
    command.getSubcommands().values().forEach(CompletionCommand::addValues);
  }

  private static Stream<?> outputFormats(String command) {
    Stream<?> sentences = Arrays.stream(Format.values()).filter(f -> f != Format.CONLL09_PREDICTED);
    return switch (command) {
      case "extract" -> Arrays.stream(TableFormat.values());
      case "search" -> Stream.concat(Stream.of(TableFormat.CSV, TableFormat.TSV), sentences);
      default -> sentences;
    };
  }

  private static Stream<?> values(String command, OptionSpec option) {
    return switch (option.longestName()) {
      case "--from" ->
          Stream.concat(
              Arrays.stream(Format.values()).filter(Format::isReadable),
              Arrays.stream(DocumentFormat.values()));
      case "--to" -> outputFormats(command);
      case "--stages" -> Arrays.stream(StageKind.values());
      case "--profile" -> Arrays.stream(Profile.values());
      case "--method", "--methods" ->
          Arrays.stream(command.equals("combine") ? Combination.values() : Method.values());
      case "--strategy", "--strategies" -> Arrays.stream(Strategy.values());
      case "--for" -> Arrays.stream(Task.values());
      case "--scorer" -> ScorerOptions.NAMES.keySet().stream().sorted();
      case "--set" -> StageKind.settings().stream().map(setting -> setting.name() + "=");
      case "--encoding" -> Stream.of("UTF-8", "UTF-16LE", "UTF-16BE", "ISO-8859-1", "windows-1252");
      default -> Stream.empty();
    };
  }
}
