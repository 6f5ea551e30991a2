package dev.graft.cli;

import dev.graft.bridge.Bridge;
import dev.graft.cli.options.InputOptions;
import dev.graft.cli.options.ModelOptions;
import dev.graft.error.GraftException;
import dev.graft.error.MemoryException;
import dev.graft.error.UsageException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExecutionException;
import picocli.CommandLine.Help;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.RunLast;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The command line: it picks a command, and turns its failure into a message and an exit code. */
@Command(
    name = "graft",
    description = "Adapts a dependency parser and a semantic role labeller to a new domain.",
    synopsisSubcommandLabel = "COMMAND",
    footer = "%nStart with 'graft demo'. 'graft COMMAND --help' lists a command's options.")
public final class Main {
  private static final int FAILURE = 1;
  private static final int BAD_CALL = 2;

  private static final List<Class<?>> COMMANDS =
      List.of(
          DemoCommand.class,
          AnnotateCommand.class,
          ExtractCommand.class,
          SearchCommand.class,
          SelectCommand.class,
          AdaptCommand.class,
          WorkbenchCommand.class,
          EvalCommand.class,
          TrainCommand.class,
          DistillCommand.class,
          CheckCommand.class,
          ConvertCommand.class,
          InfoCommand.class,
          DownloadCommand.class,
          CombineCommand.class,
          ExperimentCommand.class,
          ServeCommand.class,
          CompletionCommand.class);

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      description = "Show the version.")
  boolean version;

  @Option(
      names = "--debug",
      scope = ScopeType.INHERIT,
      description = "Show the stack trace of a failure.")
  boolean debug;

  public static void main(String[] args) throws IOException {
    if (args.length == 1 && args[0].equals("--bridge")) {
      Bridge.serve();
      return;
    }
    ModelOptions.anticipate(args);
    // Picocli would open every jar in search of Groovy, and load types that no option has.
    System.setProperty("picocli.disable.closures", "true");
    System.setProperty("picocli.converters.excludes", "java.(sql|time).*");
    // Results are UTF-8 whatever the locale, and so are the words that messages quote.
    System.setOut(
        new PrintStream(new FileOutputStream(FileDescriptor.out), false, StandardCharsets.UTF_8));
    System.setErr(
        new PrintStream(new FileOutputStream(FileDescriptor.err), true, StandardCharsets.UTF_8));
    System.exit(run(args));
  }

  /** Runs a command on the standard streams, and returns its exit code. */
  public static int run(String... args) {
    if (args.length > 0 && args[0].equals("help")) {
      return run(
          Stream.concat(Stream.of(args).skip(1), Stream.of("--help")).toArray(String[]::new));
    }
    // Reading a command's annotations takes time, so the others are left out when one is named.
    List<Class<?>> named =
        COMMANDS.stream()
            .filter(
                type ->
                    args.length > 0 && type.getSimpleName().equalsIgnoreCase(args[0] + "Command"))
            .toList();
    Main main = new Main();
    CommandLine line = main.with(named.isEmpty() ? COMMANDS : named);
    try {
      return line.execute(args);
    } catch (OutOfMemoryError | StackOverflowError e) {
      return main.fail(e, line);
    }
  }

  static CommandLine withAllCommands() {
    return new Main().with(COMMANDS);
  }

  private CommandLine with(List<Class<?>> commands) {
    CommandLine line = new CommandLine(this);
    commands.forEach(line::addSubcommand);
    line.getCommandSpec().version("graft " + Main.class.getPackage().getImplementationVersion());
    return line.setExpandAtFiles(false)
        .setOut(new PrintWriter(System.out, true, StandardCharsets.UTF_8))
        .setErr(new PrintWriter(System.err, true, StandardCharsets.UTF_8))
        .setHelpFactory(Main::help)
        .setExecutionStrategy(Main::execute)
        .setParameterExceptionHandler((e, given) -> badCall(e))
        .setExecutionExceptionHandler((e, command, parsed) -> fail(e, command));
  }

  private static int execute(ParseResult parsed) {
    int code = new RunLast().execute(parsed);
    for (CommandLine command : parsed.asCommandLineList()) {
      try {
        InputOptions.checkSkipped(command.getCommandSpec());
      } catch (GraftException e) {
        throw new ExecutionException(command, "files were skipped", e);
      }
    }
    return code;
  }

  /** A short synopsis, and the options in their declared order, which keeps kin together. */
  private static Help help(CommandSpec command, Help.ColorScheme colours) {
    command
        .usageMessage()
        .abbreviateSynopsis(true)
        .sortOptions(false)
        .parameterListHeading("%n")
        .optionListHeading("%nOptions:%n")
        .commandListHeading("%nCommands:%n");
    command.parser().separator(" ");
    return new Help(command, colours);
  }

  private static int badCall(ParameterException e) {
    CommandLine command = e.getCommandLine();
    if (command.getSubcommands().isEmpty() || e instanceof UnmatchedArgumentException) {
      System.err.println("graft: " + Mistakes.explain(e));
      System.err.println(
          "Run '" + command.getCommandSpec().qualifiedName() + " --help' for usage.");
    } else {
      command.usage(command.getErr());
    }
    return BAD_CALL;
  }

  private int fail(Throwable e, CommandLine command) {
    if (e instanceof GraftException) {
      System.err.println("graft: " + e.getMessage());
      Mistakes.hint(command, String.valueOf(e.getMessage()))
          .ifPresent(hint -> System.err.println("hint: " + hint));
    } else if (e instanceof OutOfMemoryError error) {
      System.err.println("graft: " + new MemoryException(error).getMessage());
    } else {
      System.err.println("graft: internal error: " + e + "; --debug shows where");
    }
    if (debug) {
      e.printStackTrace(System.err);
    }
    return e instanceof UsageException ? BAD_CALL : FAILURE;
  }
}
