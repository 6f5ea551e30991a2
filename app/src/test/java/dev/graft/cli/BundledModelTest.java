package dev.graft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class BundledModelTest {
  @Test
  void takesTextToTreesAndRoles() {
    String output =
        Run.withInput("The court denied the motion on Friday. It didn't say why.", "annotate")
            .succeeded();
    assertThat(output)
        .containsPattern("2\tcourt\tcourt\tNOUN\tNN\tNumber=Sing\t3\tnsubj\t_\tRoles=3:ARG0\n")
        .containsPattern("3\tdenied\tdeny\tVERB\t.*\t0\troot\t_\tRoleset=deny.01\\|Roles=3:V\n")
        .contains("# text = It didn't say why.", "2-3\tdidn't");
  }

  @Test
  void fitsItsLimit() {
    assertThat(Path.of("../models/en/en.graft").toFile().length()).isBetween(1L, 25_000_000L);
  }

  @Test
  void theDemoShowsAGainOnEveryScore() {
    List<String[]> rows =
        Run.of("demo")
            .succeeded()
            .lines()
            .filter(line -> line.matches("(UPOS|UAS|LAS|SRL F1) .*"))
            .map(line -> line.split(" {2,}", -1))
            .toList();
    assertThat(rows)
        .hasSize(4)
        .allMatch(row -> Double.parseDouble(row[2]) > Double.parseDouble(row[1]));
  }

  @Test
  void anotherLanguageGetsOneNoticeAndAQuotationNone() {
    String italian = "Il giudice ha respinto la domanda perché era stata presentata in ritardo. ";
    String english = "The court denied the motion, which it called an actio de in rem verso. ";
    for (String command : List.of("annotate", "extract")) {
      assertThat(Run.withInput(italian.repeat(400), command).err()).containsOnlyOnce("language");
      assertThat(Run.withInput(italian, command).err()).containsOnlyOnce("language");
      assertThat(Run.withInput(english + english + italian, command).err())
          .doesNotContain("language");
    }
  }
}
