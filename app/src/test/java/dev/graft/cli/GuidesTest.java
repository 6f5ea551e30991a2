package dev.graft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graft.Data;
import dev.graft.Graft;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Runs every line of a guide's {@code sh} blocks, in a folder that has only the examples. */
@DisabledOnOs(OS.WINDOWS)
class GuidesTest {
  @TempDir Path folder;

  @Test
  void aRoundMendsTheTableOfTheContracts() throws Exception {
    follow("contracts");
    String row = ",shall,[\\d.]+,The Tenant,any damage to the fittings,";
    assertThat(Files.readString(folder.resolve("before.csv"))).doesNotContainPattern(row);
    assertThat(Files.readString(folder.resolve("facts.csv"))).containsPattern(row);
    assertThat(Files.readString(folder.resolve("examples/leases/marked.jsonl")))
        .contains(
            Files.readAllLines(folder.resolve("next.txt")).stream()
                .filter(line -> !line.isEmpty())
                .toList());
  }

  @Test
  void aRoundImprovesTheTreesOfThePapers() throws Exception {
    follow("papers");
    assertThat(las("after.conllu")).isGreaterThan(las("before.conllu") + 10);
    assertThat(Files.readString(folder.resolve("facts.csv")))
        .containsPattern("(?m)^p1,.*,wash.01,.*,cells,.*,2021");
    assertThat(Graft.load(folder.resolve("fast.graft")).annotate("Spin the tubes.")).hasSize(1);
  }

  private void follow(String guide) throws Exception {
    PathUtils.copyDirectory(Path.of("../examples"), folder.resolve("examples"));
    List<String> lines =
        Pattern.compile("```sh\\R(.*?)```", Pattern.DOTALL)
            .matcher(Files.readString(Path.of("../docs", guide + ".md")))
            .results()
            .flatMap(block -> block.group(1).lines())
            .toList();
    for (String line : lines) {
      run(line);
    }
  }

  /** Graft runs in this process, which saves a JVM's start for each line. */
  private void run(String line) throws Exception {
    if (line.startsWith("graft ")) {
      Stream<String> arguments = Stream.of(line.split(" +", -1)).skip(1);
      Run.of(arguments.map(a -> a.matches(".*[./].*") ? folder.resolve(a) : a).toArray())
          .succeeded();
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
