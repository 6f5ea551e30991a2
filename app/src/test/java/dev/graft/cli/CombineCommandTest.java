package dev.graft.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.graft.error.DataException;
import dev.graft.error.UsageException;
import dev.graft.format.Corpus;
import dev.graft.text.Column;
import dev.graft.text.Sentence;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

class CombineCommandTest {
  private static final String RIGHT =
      """
      1 We we PRON _ _ 2 nsubj _ _
      2 won win VERB _ _ 0 root _ _
      3 it it PRON _ _ 2 obj _ _

      """;

  @TempDir Path folder;

  private List<Sentence> combine(List<String> texts, String... options) throws IOException {
    List<String> arguments = new ArrayList<>(List.of(options));
    for (int i = 0; i < texts.size(); i++) {
      Path file = folder.resolve((char) ('a' + i) + ".conllu");
      arguments.add(Files.writeString(file, texts.get(i).replace(' ', '\t')).toString());
    }
    Path out = folder.resolve("out.conllu");
    arguments.addAll(List.of("-o", out.toString()));
    CommandLine.populateCommand(new CombineCommand(), arguments.toArray(String[]::new)).run();
    return Corpus.read(out);
  }

  @Test
  void theMajorityGivesTheTreeAndTheFirstFileTheRest() throws IOException {
    String first = RIGHT.replace("2 obj _ _", "1 nmod _ Note=x");
    List<String> texts = List.of(first, RIGHT.replace("nsubj", "obl"), RIGHT);
    for (String method : List.of("spanning", "linear")) {
      Sentence combined = combine(texts, "--confidence", "--method", method).get(0);
      assertThat(combined.heads()).containsExactly(2, 0, 2);
      assertThat(combined.column(Column.DEPREL)).containsExactly("nsubj", "root", "obj");
      assertThat(combined.get(Column.MISC, 3)).contains("Note=x");
      assertThat(Files.readString(folder.resolve("out.conllu"))).contains("=0.6667");
    }
  }

  @Test
  void refusesOtherTokensAtTheFirstPlaceAndWritesNothing() {
    String other = RIGHT + RIGHT.replace("won", "lost") + RIGHT.replace("We", "I");
    assertThatThrownBy(() -> combine(List.of(RIGHT.repeat(3), RIGHT.repeat(3), other)))
        .isInstanceOf(DataException.class)
        .hasMessageContainingAll("c.conllu:6:", "'lost'", "a.conllu:6 has 'won'");
    assertThat(folder.resolve("out.conllu")).doesNotExist();
  }

  @Test
  void refusesAShorterSentenceOrFile() {
    String shorter = RIGHT.replace("3 it it PRON _ _ 2 obj _ _\n", "");
    assertThatThrownBy(() -> combine(List.of(RIGHT, shorter)))
        .hasMessageContainingAll("b.conllu:2:", "the end of the sentence", "a.conllu:3 has 'it'");
    assertThatThrownBy(() -> combine(List.of(RIGHT, RIGHT.repeat(2))))
        .hasMessageContainingAll("b.conllu:5:", "a.conllu has no sentence 2");
  }

  @Test
  void refusesHeadsThatAreMissingOrOutOfRange() {
    assertThatThrownBy(() -> combine(List.of(RIGHT, RIGHT.replace("2 obj", "_ _"))))
        .hasMessageContainingAll("b.conllu:3:", "'it' has no HEAD");
    assertThatThrownBy(() -> combine(List.of(RIGHT.replace("2 obj", "9 obj"), RIGHT)))
        .hasMessageContainingAll("a.conllu:3:", "out of range");
  }

  @Test
  void refusesABadCall() {
    assertThatThrownBy(() -> combine(List.of(RIGHT))).isInstanceOf(UsageException.class);
    assertThatThrownBy(() -> combine(List.of(RIGHT, RIGHT), "--method", "best"))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining("linear, spanning");
  }
}
