package dev.graft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graft.Data;
import dev.graft.Graft;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Runs every line of the tutorial's {@code sh} blocks, in a folder that has only the examples. */
@DisabledOnOs(OS.WINDOWS)
class TutorialTest {
  @TempDir Path folder;

  @Test
  void itsCommandsRunAndImproveTheModel() throws Exception {
    Path examples = Files.createDirectories(folder.resolve("examples/protocols"));
    try (Stream<Path> files = Files.list(Path.of("../examples/protocols"))) {
      for (Path file : files.toList()) {
        Files.copy(file, examples.resolve(file.getFileName()));
      }
    }
    List<String> lines =
        Pattern.compile("```sh\\R(.*?)```", Pattern.DOTALL)
            .matcher(Files.readString(Path.of("../docs/tutorial.md")))
            .results()
            .flatMap(block -> block.group(1).lines())
            .toList();
    for (String line : lines) {
      run(line);
    }
    assertThat(las("after.conllu")).isGreaterThan(las("before.conllu") + 10);
    assertThat(Data.files(folder.resolve("pool.jsonl")).read()).hasSize(40);
    assertThat(Graft.load(folder.resolve("fast.graft")).annotate("Spin the tubes.")).hasSize(1);
  }

  /** Graft runs in this process, which saves a JVM's start for each line. */
  private void run(String line) throws Exception {
    if (line.startsWith("graft ")) {
      Stream<String> arguments = Stream.of(line.split(" +", -1)).skip(1);
      Run.of(arguments.map(a -> a.contains(".") ? folder.resolve(a) : a).toArray()).succeeded();
    } else {
      Process shell = new ProcessBuilder("sh", "-c", line).directory(folder.toFile()).start();
      assertThat(shell.waitFor()).as(line).isZero();
    }
  }

  private double las(String system) {
    Data gold = Data.files(folder.resolve("test.conllu"));
    return Graft.evaluate(gold, Data.files(folder.resolve(system))).las();
  }
}
