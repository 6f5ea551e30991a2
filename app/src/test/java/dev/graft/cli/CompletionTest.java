package dev.graft.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The completion script, asked by a real bash. */
@DisabledOnOs(OS.WINDOWS)
class CompletionTest {
  private static final String ASK =
      """
      source ./script
      COMP_LINE=$1
      read -ra COMP_WORDS <<<"$1"
      COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
      _complete_graft 2>/dev/null
      echo "${COMPREPLY[@]}"
      """;

  @TempDir static Path folder;

  @BeforeAll
  static void write() throws Exception {
    Files.writeString(folder.resolve("script"), Run.of("completion").succeeded());
    Files.createFile(folder.resolve("legal.graft"));
    Files.createFile(folder.resolve("pool.txt"));
  }

  @ParameterizedTest
  @CsvSource({
    "graft ann, annotate",
    "graft experiment ad, adaptation",
    "graft select --str, --strategy",
    "graft annotate --to pr, pretty",
    "graft annotate --from pr, ''",
    "graft annotate --stages t, tokenize tag",
    "graft train --profile a, accurate",
    "graft train --encoding w, windows-1252",
    "graft adapt --method l, lin-int",
    "graft combine --method l, linear",
    "graft select --strategy co, committee confident",
    "graft select --for r, roles",
    "graft experiment active --scorer conll1, conll18",
    "graft annotate -m le, legal.graft",
    "graft annotate po, pool.txt"
  })
  void completes(String typed, String expected) throws Exception {
    Process bash =
        new ProcessBuilder("bash", "-c", ASK, "bash", typed).directory(folder.toFile()).start();
    assertThat(new String(bash.getInputStream().readAllBytes(), UTF_8).strip()).isEqualTo(expected);
    assertThat(bash.waitFor()).isZero();
  }
}
