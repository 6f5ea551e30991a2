package dev.graft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The calls that newcomers get wrong. */
class MistakesTest {
  private static final Path DATA = Path.of("../examples/protocols/test.conllu");

  @TempDir static Path folder;
  private static Path model;

  @BeforeAll
  static void train() {
    model = folder.resolve("tiny.graft");
    Run.of("train", DATA, "--stages", "parse", "-o", model).succeeded();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          anotate a.txt                 | did you mean 'graft annotate'?
          parse a.txt                   | did you mean 'graft annotate'?
          experiment activ              | did you mean 'graft experiment active'?
          -m x annotate a.txt           | the command comes first: graft annotate -m
          annotate --modle x            | did you mean --model?
          annotate --threads two        | 'two' is not a whole number
          train a.conllu a.graft        | -o MODEL
          train a.conllu -o a -m b      | use 'graft adapt'
          info a b                      | 'b' is one argument too many
          select a.txt 100              | --sentences N
          experiment                    | adaptation
          """)
  void aBadCallSaysWhatToTypeInstead(String call, String advice) {
    Run.of((Object[]) call.split(" ", -1)).failed(2, advice);
  }

  @Test
  void aMisplacedArgumentGetsAHint() {
    Run.of("annotate", "-m", model, model).failed(1, "goes after -m");
    Run.of("annotate", "-m", model, DATA, "out.conllu").failed(1, "use -o out.conllu");
    Run.of("annotate", "-m", model, "It works.").failed(1, "comes by a pipe");
    Run.of("annotate", "-m", model, "--stages", "parse", "srl").failed(1, "commas");
    Run.of("annotate", "-m", "english", DATA).failed(1, "en-large and en-xl");
    Run.of("annotate", "-model", model).failed(1, "two dashes: --model");
    assertThat(Run.of("annotate", "-m", model, "my text.txt").err()).doesNotContain("hint");
  }

  @Test
  void helpIsAlsoACommand() {
    assertThat(Run.of("help", "train").succeeded())
        .contains("graft train")
        .isEqualTo(Run.of("train", "--help").succeeded());
  }
}
