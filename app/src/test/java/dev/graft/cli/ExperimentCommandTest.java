package dev.graft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExperimentCommandTest {
  @TempDir Path folder;

  @BeforeEach
  void writeCorpora() throws IOException {
    Files.writeString(folder.resolve("source.conllu"), corpus("ARG0"));
    Files.writeString(folder.resolve("target.conllu"), corpus("ARG1"));
  }

  @Test
  void writesATableScoresAndAPlotAndResumesFromTheScores() throws IOException {
    assertThat(run("--methods", "source-only")).isZero();
    Path scores = folder.resolve("out/scores.csv");
    assertThat(Files.readAllLines(scores)).contains("source-only,0,1,labelled F1,50.0");
    assertThat(folder.resolve("out/labelled-f1.svg"))
        .content()
        .contains("<svg", "rgb(119,119,119)");

    // A score that no run would give shows that the finished trials are not repeated.
    Files.writeString(scores, Files.readString(scores).replace(",50.0", ",12.0"));
    assertThat(run("--methods", "source-only,target-only")).isZero();
    assertThat(Files.readString(folder.resolve("out/table.md")))
        .containsPattern("source-only \\| 12.00 ± 0.0")
        .containsPattern("target-only \\| +\\| 100.00 ± 0.0");
  }

  @Test
  void refusesToMixInTheScoresOfAnotherSetup() throws IOException {
    assertThat(run("--methods", "source-only")).isZero();
    List<String> before = Files.readAllLines(folder.resolve("out/scores.csv"));
    assertThat(run("--seed", "2")).isEqualTo(2);
    assertThat(Files.readAllLines(folder.resolve("out/scores.csv"))).isEqualTo(before);
    assertThat(run("--seed", "2", "--methods", "target-only", "--force")).isZero();
    assertThat(folder.resolve("out/scores.csv"))
        .content()
        .contains("target-only")
        .doesNotContain("source-only");
  }

  @Test
  void refusesAMethodThatDoesNotApply() {
    assertThat(run("--stage", "parse", "--methods", "pred")).isEqualTo(2);
    assertThat(folder.resolve("out")).doesNotExist();
  }

  private int run(String... options) {
    Stream<String> call =
        Stream.of(
            "experiment",
            "adaptation",
            folder.resolve("target.conllu").toString(),
            "--source=" + folder.resolve("source.conllu"),
            "--output=" + folder.resolve("out"),
            "--folds=2",
            "--sizes=0,all");
    return Main.run(Stream.concat(call, Stream.of(options)).toArray(String[]::new));
  }

  private static String corpus(String role) {
    StringBuilder text = new StringBuilder();
    for (String noun : List.of("cats", "dogs", "cells", "rates", "judges", "clerks")) {
      text.append("1\t%s\t_\tNOUN\t_\t_\t2\tnsubj\t_\t_\t_\t%s\n".formatted(noun, role));
      text.append("2\tmove\tmove\tVERB\t_\t_\t0\troot\t_\t_\tmove.01\tV\n\n");
    }
    return text.toString();
  }
}
