package dev.graft.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.graft.cli.options.Content;
import dev.graft.cli.options.OutputOptions;
import dev.graft.cli.options.Overwrites;
import dev.graft.error.DataException;
import dev.graft.error.UsageException;
import dev.graft.format.Format;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

class EvalAndConvertTest {
  private static final String SENTENCE =
      "1 We we PRON PRP _ 2 nsubj _ _ _ ARG0\n2 won win VERB VBD _ 0 root _ _ win.01 V\n\n"
          .replace(' ', '\t');

  @TempDir Path folder;
  private Path gold;
  private Path system;

  @BeforeEach
  void writeFiles() throws IOException {
    gold = Files.writeString(folder.resolve("gold.conllu"), SENTENCE.repeat(20));
    system =
        Files.writeString(
            folder.resolve("system.conllu"),
            SENTENCE.repeat(10) + SENTENCE.replace("nsubj", "obj").repeat(10));
  }

  /** What a command prints on both streams. */
  private static String run(Callable<Integer> command, Object... arguments) throws Exception {
    CommandLine.populateCommand(
        command, Arrays.stream(arguments).map(Object::toString).toArray(String[]::new));
    PrintStream out = System.out;
    PrintStream err = System.err;
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    try (PrintStream both = new PrintStream(printed, true, UTF_8)) {
      System.setOut(both);
      System.setErr(both);
      assertThat(command.call()).isZero();
    } finally {
      System.setOut(out);
      System.setErr(err);
    }
    return printed.toString(UTF_8);
  }

  @Test
  void evalPrintsTheOfficialLayoutAndTheBootstrap() throws Exception {
    assertThat(run(new EvalCommand(), gold, system, "--against", gold))
        .contains("LAS        |     75.00 |     75.00 |     75.00 |     75.00\n")
        .containsPattern("nsubj +\\| +100.00 \\| +50.00 \\| +66.67")
        .containsPattern("ARG0 +\\| +100.00")
        .containsPattern("LAS +\\| +75.00 \\| +100.00 \\| +-25.00 .* yes\n")
        .containsPattern("UAS .* not shown\n");
  }

  @Test
  void evalPrintsJson() throws Exception {
    assertThat(run(new EvalCommand(), gold, system, "--json").replaceAll("\\s", ""))
        .contains("\"LAS\":{\"precision\":75.00,\"recall\":75.00,\"f1\":75.00,");
  }

  @Test
  void convertSaysWhatIsLost() throws Exception {
    Path output = folder.resolve("out.conllx");
    assertThat(run(new ConvertCommand(), gold, "-o", output))
        .contains("conllx cannot hold predicates and roles (20 sentences)");
    assertThat(Files.readString(output)).startsWith("1\tWe\twe\tPRON\tPRP\t_\t2\tnsubj\t_\t_\n");
  }

  @Test
  void badInputLeavesNoOutput() throws IOException {
    Files.writeString(system, SENTENCE.repeat(5000) + "1\tcut");
    Path output = folder.resolve("out.jsonl");
    assertThatThrownBy(() -> run(new ConvertCommand(), system, "-o", output))
        .isInstanceOf(DataException.class);
    assertThat(output).doesNotExist();
  }

  @Test
  void noInputIsReplacedUnderAnyName() {
    Path alias = folder.resolve(".").resolve("gold.conllu");
    assertThatThrownBy(() -> run(new ConvertCommand(), gold, "-o", alias))
        .isInstanceOf(UsageException.class);
    assertThatThrownBy(() -> new Overwrites().open(alias, Content.MODEL, List.of(), system, gold))
        .isInstanceOf(UsageException.class);
  }

  @ParameterizedTest
  @CsvSource({
    "-o=a.jsonl.gz, CONLLU, JSONL",
    "-o=a.conllu, UP1, UP1",
    "-o=a.conllu, CONLL09, CONLLU",
    "-o=a.out, CONLL09, CONLL09",
    "-o=a.txt, TEXT, CONLLU",
    "--to=conllu, UP1, CONLLU"
  })
  void theFlagThenTheNameThenTheInputChooseTheFormat(String option, Format input, Format output) {
    assertThat(CommandLine.populateCommand(new OutputOptions(), option).format(input))
        .isEqualTo(output);
  }
}
