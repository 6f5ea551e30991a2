package dev.graft.inputs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.graft.Data;
import dev.graft.Graft;
import dev.graft.LearnOptions;
import dev.graft.cli.Main;
import dev.graft.cli.Run;
import dev.graft.error.ModelException;
import dev.graft.inputs.table.BadModels;
import dev.graft.inputs.table.Sample;
import dev.graft.inputs.table.SavedFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Models that cannot be opened, and outputs that cannot be finished. */
class FailuresTest {
  @TempDir static Path folder;
  private static Path data;
  private static Path model;
  private static List<SavedFile> badModels;

  @BeforeAll
  static void train() throws IOException {
    data = Sample.CONLLU.clean().saveIn(folder);
    model = folder.resolve("tiny.graft");
    Graft.train(Data.files(data), new LearnOptions().set("parse.epochs", 1)).save(model);
    badModels = BadModels.of(Files.readAllBytes(model));
  }

  private static Object[] arguments(String line, Path modelFile) {
    Map<String, Object> values =
        Map.of("DATA", data, "MODEL", modelFile, "OUT", folder.resolve("out"));
    return Arrays.stream(line.split(" ")).map(word -> values.getOrDefault(word, word)).toArray();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "info MODEL",
        "annotate DATA -m MODEL",
        "check DATA -m MODEL",
        "select DATA -m MODEL --sentences 1",
        "adapt DATA -m MODEL -o OUT",
        "experiment adaptation DATA -m MODEL -o OUT",
        "experiment active DATA --test DATA -m MODEL -o OUT",
        "distill DATA -m MODEL -o OUT",
        "serve -m MODEL --port 0",
        "workbench OUT -m MODEL --port 0"
      })
  void eachBadModelHasItsOwnMessage(String line) {
    for (SavedFile file : badModels) {
      Run run = Run.of(arguments(line, file.saveIn(folder)));
      run.failed(1, file.name());
      file.checkRefusal(run.err(), file.name());
    }
  }

  @Test
  void theLibraryTellsBadModelsApart() {
    for (SavedFile file : badModels) {
      assertThatThrownBy(() -> Graft.load(file.saveIn(folder)))
          .isInstanceOfSatisfying(
              ModelException.class, e -> file.checkRefusal(e.getMessage(), file.name()));
    }
  }

  @ParameterizedTest
  @EnabledOnOs(OS.LINUX)
  @ValueSource(
      strings = {
        "annotate DATA -m MODEL",
        "select DATA -m MODEL --sentences 1",
        "convert DATA --to jsonl",
        "combine DATA DATA DATA",
        "train DATA --stages srl",
        "adapt DATA -m MODEL --stages srl --no-score"
      })
  void aFullDiskIsAFailure(String line) {
    Run.of(arguments(line + " -o /dev/full", model)).failed(1, "/dev/full: cannot write");
  }

  @ParameterizedTest
  @EnabledOnOs(OS.LINUX)
  @ValueSource(strings = {"INT", "KILL"})
  void aSignalLeavesTheOldFileAndNothingElse(String signal, @TempDir Path own) throws Exception {
    Path output = Files.writeString(own.resolve("out.conllu"), "old");
    Process process = Jvm.of(Main.class, "annotate", "-m", model, "-o", output, "--force").start();
    try {
      // This is far more than a pipe holds, so most of it has been annotated when the call returns.
      process.getOutputStream().write(Sample.COLUMNS.repeat(1500).getBytes(UTF_8));
      // A shell that starts the tests in the background has Ctrl-C ignored; SIGTERM ends alike.
      new ProcessBuilder("sh", "-c", "kill -%s %d; kill -TERM %<d".formatted(signal, process.pid()))
          .start()
          .waitFor();
      assertThat(process.waitFor(1, MINUTES)).isTrue();
    } finally {
      process.destroyForcibly();
    }
    assertThat(process.exitValue()).isGreaterThan(128);
    assertThat(output).hasContent("old");
    assertThat(own.toFile().list()).containsExactly("out.conllu");
  }

  @Test
  void aClosedPipeIsAFailure() throws Exception {
    Process process = Jvm.of(Main.class, "annotate", data, "-m", model).start();
    process.getInputStream().close();
    assertThat(process.getErrorStream()).asString(UTF_8).contains("standard output: cannot write");
    assertThat(process.waitFor()).isOne();
  }
}
