package dev.graft.cli;

import dev.graft.cli.options.Content;
import dev.graft.pipeline.StageKind;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** Tells a user whose call has failed what they probably meant. */
final class Mistakes {
  /** What other tools call Graft's commands. */
  private static final Map<String, Set<String>> SYNONYMS =
      Map.of(
          "annotate", Set.of("tokenize", "tag", "parse", "srl", "predict", "run"),
          "eval", Set.of("evaluate", "score", "test"),
          "check", Set.of("validate"),
          "--version", Set.of("version", "-v"));

  private Mistakes() {}

  /** Why the arguments could not be parsed. */
  static String explain(ParameterException e) {
    CommandLine command = e.getCommandLine();
    if (e instanceof UnmatchedArgumentException unmatched) {
      String first = unmatched.getUnmatched().get(0);
      return command.getSubcommands().isEmpty()
          ? unexpected(command.getCommandSpec(), first, unmatched.getSuggestions())
          : noCommand(command, first, unmatched.getSuggestions());
    }
    if (e instanceof CommandLine.MissingParameterException missing
        && missing.getMissing().stream().anyMatch(arg -> arg.isOption() && arg.required())) {
      return "name the model to write with -o MODEL, or --output MODEL";
    }
    String message =
        String.valueOf(e.getMessage())
            .replaceFirst("is not an? (int|long)$", "is not a whole number, or is too large")
            .replaceFirst("is not a double$", "is not a number")
            .replace("option option", "option");
    return message.substring(0, 1).toLowerCase(Locale.ROOT) + message.substring(1);
  }

  private static String unexpected(CommandSpec command, String argument, List<String> similar) {
    if (!argument.startsWith("-")) {
      return "'" + argument + "' is one argument too many";
    }
    String problem = command.name() + " has no option " + argument;
    if (command.name().equals("train") && Set.of("-m", "--model").contains(argument)) {
      return problem + "; to start from a model, use 'graft adapt'";
    }
    if (command.name().equals("adapt") && argument.startsWith("--profile")) {
      return problem + "; an adapted model keeps the profile of -m";
    }
    return argument.startsWith("--") && !similar.isEmpty()
        ? problem + "; did you mean " + String.join(" or ", similar) + "?"
        : problem;
  }

  private static String noCommand(CommandLine parent, String argument, List<String> similar) {
    String name = parent.getCommandSpec().qualifiedName();
    for (String later : parent.getParseResult().originalArgs()) {
      if (parent.getSubcommands().containsKey(later)) {
        return "the command comes first: " + name + " " + later + " " + argument + " ...";
      }
    }
    Optional<String> meant =
        SYNONYMS.keySet().stream()
            .filter(known -> SYNONYMS.getOrDefault(known, Set.of()).contains(argument))
            .findFirst()
            .or(() -> argument.startsWith("-") ? Optional.empty() : similar.stream().findFirst());
    return "'%s' is not a command%s"
        .formatted(
            argument, meant.map(m -> "; did you mean '%s %s'?".formatted(name, m)).orElse(""));
  }

  /** A hint on the argument that a failure's message begins with, if it looks misplaced. */
  static Optional<String> hint(CommandLine command, String message) {
    ParseResult parsed = command.getParseResult();
    List<String> files =
        parsed.matchedPositionals().stream()
            .distinct()
            .flatMap(parameter -> parameter.stringValues().stream())
            .toList();
    for (String argument : parsed.originalArgs()) {
      // Such as -model, which is read as -m odel.
      if (argument.length() > 2
          && command.getCommandSpec().optionsMap().containsKey("-" + argument)) {
        return Optional.of("a long option has two dashes: -" + argument);
      }
    }
    if (parsed.matchedOptionValue("-m", null) instanceof Path model
        && message.startsWith(model + ":")
        && !Files.exists(model)) {
      return Optional.of("-m takes a model file, or one of the bundled en, en-large and en-xl");
    }
    return files.stream()
        .filter(file -> message.startsWith(Path.of(file) + ":"))
        .map(file -> hint(command, file, files.indexOf(file) > 0))
        .filter(Objects::nonNull)
        .findFirst();
  }

  private static @Nullable String hint(CommandLine command, String file, boolean afterAnother) {
    Path path = Path.of(file);
    CommandSpec spec = command.getCommandSpec();
    if (Files.exists(path)) {
      boolean takesModel = spec.findOption("-m") != null && !spec.name().equals("info");
      return takesModel && Content.of(path) == Content.MODEL
          ? "a model goes after -m: -m " + file
          : null;
    }
    if (Arrays.stream(StageKind.values()).anyMatch(kind -> kind.toString().equals(file))) {
      return "commas join stages, as in --stages tag,parse";
    }
    if (spec.name().equals("annotate") && file.contains(" ") && !file.matches(".*\\.\\w+")) {
      return "arguments name files; text comes by a pipe: echo 'Some text.' | graft annotate";
    }
    boolean lacksOutput =
        spec.findOption("-o") != null && !command.getParseResult().hasMatchedOption("-o");
    return afterAnother && lacksOutput ? "to write to that file, use -o " + file : null;
  }
}
