package dev.graft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DistillCommandTest {
  private static final Path POOL = Path.of("../examples/protocols/pool.txt");
  private static final Path GOLD = Path.of("../examples/protocols/test.conllu");

  @TempDir static Path dir;
  private static Path teacher;

  @BeforeAll
  static void trainTeacher() {
    teacher = dir.resolve("teacher.graft");
    Run.of("train", "../examples/protocols/train.conllu", "--stages", "tokenize,tag", "-o", teacher)
        .succeeded();
  }

  @Test
  void readsTextByItsFlagAndGoldByItsNameAndSaysWhatItLeavesOut() {
    Path student = dir.resolve("student.graft");
    Run run =
        Run.of(
            "distill", POOL, "--from", "lines", "--gold", GOLD, "--words", 50, "-m", teacher, "-o",
            student);
    run.succeeded();
    assertThat(run.err()).contains("using the first", "--words");
    assertThat(Run.of("info", student).succeeded()).contains("distill", "teacher", "gold");
    assertThat(
            Run.withInput("Mix the cells.", "annotate", "--from", "text", "-m", student)
                .succeeded())
        .contains("\tMix\tmix\tVERB\t");
  }

  @Test
  void refusesNoTeacherNoTextAndOverwritingTheTeacher() throws IOException {
    Path out = dir.resolve("never.graft");
    Run.of("distill", POOL, "-o", out).failed(2, "teacher");
    Run.of("distill", Files.createFile(dir.resolve("empty.txt")), "-m", teacher, "-o", out)
        .failed(1, "no new sentences");
    assertThat(out).doesNotExist();
    assertThat(Run.of("distill", POOL, "-m", teacher, "-o", teacher).exit()).isNotZero();
  }
}
