package dev.graft.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every kind of output, aimed at every kind of file. */
class OverwritesTest {
  private static final Path GOLD = Path.of("../examples/protocols/test.conllu");
  private static final String TRAIN = "train DATA --stages parse --set parse.epochs=1 -o OUT";
  private static final String SELECT = "select DATA -m MODEL --sentences 3 -o OUT";
  private static final String ANNOTATE = "annotate DATA -m MODEL -o OUT";
  private static final String DROP = "select DATA -m MODEL --words 20 --max-length 7 --dropped OUT";
  private static final Map<String, byte[]> OLD = new LinkedHashMap<>();

  @TempDir static Path shared;
  @TempDir Path folder;

  @BeforeAll
  static void makeOneOfEach() throws IOException {
    Files.writeString(
        shared.resolve("data"),
        String.join("\n\n", List.of(Files.readString(GOLD).split("\n\n")).subList(0, 5)));
    make("model", TRAIN);
    make("dropped", DROP);
    make("pretty", ANNOTATE + " --to pretty");
    make("svg", ANNOTATE + " --to svg");
    make("json", ANNOTATE + " --to jsonl");
    String batch = make("batch", SELECT);
    String predictions = make("predictions", ANNOTATE);
    String lastRoot = "(?s)(.*)\t0\t";
    Map.of(
            "empty", "",
            "text", "Terms\n\n  1  Scope  and use\n\nThe tenant pays.\nAnd more.\n",
            "gold", Files.readString(GOLD),
            "last-corrected", batch.replaceFirst(lastRoot, "$1\t_\t"),
            "first-unmarked", batch.replaceFirst("(?m)^# selected.*\n# unchecked.*\n", ""),
            "malformed", batch + "1 cut\n",
            "corrected-predictions", predictions.replaceFirst(lastRoot, "$1\t_\t"))
        .forEach((name, text) -> OLD.put(name, text.getBytes(UTF_8)));
  }

  private static String make(String name, String call) throws IOException {
    Path file = shared.resolve(name);
    run(call, file).succeeded();
    OLD.put(name, Files.readAllBytes(file));
    return new String(Files.readAllBytes(file), UTF_8);
  }

  private static Run run(String call, Path output) {
    Map<String, Object> values =
        Map.of("DATA", shared.resolve("data"), "MODEL", shared.resolve("model"), "OUT", output);
    return Run.of(
        Stream.of(call.split(" ")).map(word -> values.getOrDefault(word, word)).toArray());
  }

  @ParameterizedTest
  @CsvSource({
    TRAIN + ", model",
    "adapt DATA -m MODEL --no-score --set parse.epochs=1 -o OUT, model",
    SELECT + ", batch",
    DROP + ", dropped",
    ANNOTATE + ", predictions json batch pretty svg",
    ANNOTATE + " --to pretty, predictions json batch pretty svg",
    "convert DATA --to conll09 -o OUT, predictions json batch pretty svg",
    "combine DATA DATA DATA -o OUT, predictions json batch pretty svg"
  })
  void replacesOnlyWhatCanBeMadeAgain(String call, String replaced) throws IOException {
    Path file = folder.resolve("old.conll");
    for (Map.Entry<String, byte[]> old : OLD.entrySet()) {
      Run run = run(call, Files.write(file, old.getValue()));
      if (List.of((replaced + " empty").split(" ")).contains(old.getKey())) {
        assertThat(run.exit()).as(old.getKey() + ": " + run.err()).isZero();
      } else {
        assertThat(file).as(old.getKey()).hasBinaryContent(old.getValue());
        run.failed(2, "old.conll", "--force");
      }
    }
    run(call + " --force", Files.copy(GOLD, folder.resolve("gold"))).succeeded();
    assertThat(Files.mismatch(GOLD, folder.resolve("gold"))).isNotNegative();
  }

  @Test
  void aCallWhoseOutputHasNoMarksCanBeRepeated() throws IOException {
    Path file = folder.resolve("out.txt");
    run(ANNOTATE + " --to lines", file).succeeded();
    run(ANNOTATE + " --to lines", file).succeeded();
    run(ANNOTATE + " --to lines", Files.writeString(file, Files.readString(file).repeat(2)))
        .failed(2, "--force");
  }

  @Test
  void forceDoesNotReachAnInputOrTheOtherOutput() {
    run(ANNOTATE + " --force", shared.resolve("data")).failed(2, "replace an input");
    run(DROP + " -o OUT --force", folder.resolve("both")).failed(2, "two outputs");
  }

  @Test
  void sentencesAreNotWrittenUnderATablesName() {
    run(ANNOTATE, folder.resolve("facts.csv")).failed(2, "facts.csv", "--to");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void anExperimentLeavesOtherFilesAlone() throws IOException {
    Path table = Files.writeString(folder.resolve("table.md"), "mine");
    run("experiment active DATA -m MODEL --stage parse -o OUT", folder).failed(2, "table.md");
    assertThat(table).hasContent("mine");
  }

  @ParameterizedTest
  @CsvSource({"rw-------, rw-------", "r--r-----, rw-r-----", "rw-r--r--, rw-r--r--"})
  @DisabledOnOs(OS.WINDOWS)
  void anOutputIsNoMoreReadableThanItsInputs(String input, String output) throws IOException {
    Path data = Files.copy(shared.resolve("data"), folder.resolve("private"));
    Files.setPosixFilePermissions(data, PosixFilePermissions.fromString(input));
    Path model = Files.createFile(folder.resolve("model"));
    Files.setPosixFilePermissions(model, PosixFilePermissions.fromString("rw-r--r--"));
    Run.of("train", data, "--stages", "parse", "--set", "parse.epochs=1", "-o", model).succeeded();
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(model)))
        .isEqualTo(output);
    Path annotated = folder.resolve("annotated");
    Run.of("annotate", GOLD, "-m", model, "-o", annotated).succeeded();
    assertThat(Files.getPosixFilePermissions(annotated))
        .filteredOn(permission -> permission.name().endsWith("READ"))
        .isSubsetOf(Files.getPosixFilePermissions(model));
  }
}
