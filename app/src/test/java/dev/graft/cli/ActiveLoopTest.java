package dev.graft.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Select, correct and adapt, through the commands and their files. */
class ActiveLoopTest {
  @TempDir static Path folder;
  private static Path model;
  private static Path pool;

  private record Run(int exit, String printed) {}

  @BeforeAll
  static void train() throws IOException {
    model = folder.resolve("source.graft");
    Path source = write("source.conllu", treebank("obj", "cats dogs birds mice"));
    assertThat(run("train", source, "--stages", "parse", "-o", model).exit).isZero();
    pool = write("pool.conllu", treebank("theme", "courts judges clerks jurors"));
  }

  private static String treebank(String relation, String nouns) {
    StringBuilder text = new StringBuilder();
    for (String subject : nouns.split(" ", -1)) {
      for (String object : nouns.split(" ", -1)) {
        text.append(
            "1 %s _ NOUN _ _ 2 nsubj _ _\n2 see _ VERB _ _ 0 root _ _\n3 %s _ NOUN _ _ 2 %s _ _\n\n"
                .formatted(subject, object, relation));
      }
    }
    return text.toString().replace(' ', '\t');
  }

  private static Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  private static Run run(Object... arguments) {
    PrintStream out = System.out;
    PrintStream err = System.err;
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    try (PrintStream both = new PrintStream(printed, true, UTF_8)) {
      System.setOut(both);
      System.setErr(both);
      int exit = Main.run(Arrays.stream(arguments).map(Object::toString).toArray(String[]::new));
      return new Run(exit, printed.toString(UTF_8));
    } finally {
      System.setOut(out);
      System.setErr(err);
    }
  }

  @Test
  void aBatchIsLearntOnlyOnceItIsCorrectedOrAccepted() throws IOException {
    Path batch = folder.resolve("batch.conllu");
    Path adapted = folder.resolve("adapted.graft");
    run("select", pool, "-m", model, "--sentences", 10, "-o", batch);
    assertThat(Files.readString(batch)).contains("# sent_id", "expected errors");
    Run untouched = run("adapt", batch, "-m", model, "-o", adapted);
    assertThat(untouched.exit).isEqualTo(1);
    assertThat(untouched.printed).contains("# unchecked");
    assertThat(adapted).doesNotExist();
    assertThat(run("adapt", batch, "-m", model, "-o", adapted, "--checked").exit).isZero();

    Path corrected =
        write("corrected.conllu", Files.readString(batch).replace("\tobj\t", "\ttheme\t"));
    assertThat(run("adapt", corrected, "-m", model, "-o", adapted).printed)
        .contains("learnt 1 new relation", "too few held-out sentences");
    assertThat(run("select", pool, "-m", adapted, "--words", 999, "--exclude", corrected).printed)
        .contains("selected 6 of 16", "dropped 10: already annotated", "covers all that is left");
  }

  @Test
  void reportsWhatItDrops() throws IOException {
    Path noisy = write("noisy.txt", "cats see dogs\n* * *\ncats see dogs\nCats see dogs .\n");
    Path list = folder.resolve("dropped.tsv");
    run("select", noisy, "--from", "tokens", "-m", model, "--sentences", 9, "--dropped", list);
    assertThat(Files.readAllLines(list))
        .containsExactly(
            "punctuation or numbers only\t* * *",
            "duplicate\tcats see dogs",
            "near-duplicate\tCats see dogs .");
  }

  @Test
  void refusesCallsThatCannotWork() {
    assertThat(run("select", pool, "-m", model).exit).isEqualTo(2);
    assertThat(run("select", pool, "-m", model, "--arcs", 5, "--to", "conllx").exit).isEqualTo(2);
    assertThat(run("select", pool, "-m", model, "--words", 5, "--for", "roles").printed)
        .contains("no srl stage");
    assertThat(run("experiment", "active", pool, "-m", model, "--paper").printed)
        .contains("--source");
  }

  @Test
  void theExperimentWritesItsTableScoresAndPlots() {
    Path results = folder.resolve("results");
    Run run =
        run(
            "experiment",
            "active",
            pool,
            "-m",
            model,
            "--words",
            "6,12",
            "--seeds",
            1,
            "-o",
            results);
    assertThat(run.printed).contains("default-partial", "The reference is LAS", "another round");
    assertThat(results.toFile().list()).contains("table.md", "scores.csv", "las.svg");
  }
}
