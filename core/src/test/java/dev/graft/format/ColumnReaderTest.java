package dev.graft.format;

import static dev.graft.format.Samples.ROLES;
import static dev.graft.format.Samples.TREES;
import static dev.graft.format.Samples.read;
import static dev.graft.format.Samples.tabs;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.graft.error.DataException;
import dev.graft.text.Column;
import dev.graft.text.Proposition;
import dev.graft.text.Sentence;
import dev.graft.text.Trees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ColumnReaderTest {
  private static final String A = "1 a _ _ _ _ 0 root _ _";
  private static final String B = "2 b _ _ _ _ 1 dep _ _";
  private static final String BLANKS = " _ _ _ _ _ _ _ _";

  @Test
  void everythingComesBackByteForByte() {
    assertThat(Corpus.toString(read("a.conllu", TREES + ROLES), Format.CONLLU_ROLES))
        .isEqualTo(TREES + ROLES);
  }

  @Test
  void readsOddWordsAndUnknownValues() {
    List<Sentence> sentences = read("a.conllu", TREES);
    assertThat(sentences.get(0).column(Column.FORM))
        .containsExactly("Ann", "ca", "n't", "pay", "10 000", ",", "Bob", "=", "_", "#");
    assertThat(sentences.get(0).comment("text")).isEqualTo("Ann can't pay 10 000, Bob = _ #");
    assertThat(sentences.get(1).head(1)).isEqualTo(Sentence.NO_HEAD);
    assertThat(sentences.get(1).has(Column.XPOS, 1)).isFalse();
  }

  @Test
  void errorsNameTheWordsOwnLineAfterAnyChange() {
    Sentence sentence = read("a.conllu", TREES).get(0).toBuilder().comment("x", "y").build();
    assertThat(sentence.error(8, "bad")).hasMessage("a.conllu:15: bad (sentence s1)");
  }

  @Test
  void tellsNoPredicatesFromNoAnnotation() {
    assertThat(read("a.conllu", ROLES)).map(Sentence::hasRoles).containsExactly(true, true, false);
    String published =
        A + " _ \n\n# propbank = no-up\n" + A + "  \n\n# propbank = no-up\n" + A + " _";
    assertThat(read("a.conllu", tabs(published)))
        .map(Sentence::hasRoles)
        .containsExactly(true, false, false);
  }

  @Test
  void aBlankRoleColumnIsAPredicateWithoutRoles() {
    assertThat(read("a.conllu", tabs(A + " go.01 _")).get(0).propositions())
        .containsExactly(new Proposition(1, "go.01", List.of()));
  }

  @Test
  void badHeadsAreReadAndLeftToTheTreeCheck() {
    for (String head : List.of("7", "-1", "99999999999999999999", "2")) {
      Sentence sentence = read("a.conllu", tabs(A + "\n2 b _ _ _ _ " + head + " x _ _")).get(0);
      assertThatThrownBy(() -> Trees.check(sentence)).hasMessageStartingWith("a.conllu:2: ");
    }
  }

  static Stream<Arguments> faults() {
    return Stream.of(
        arguments(A + "\n2~b~_~_~_~_~1~dep~_~_", "2: found 1 column, expected 10", "not spaces"),
        arguments(A.replace(' ', ';'), "1: found 1 column", "not ';'"),
        arguments(A.replace(" a ", " \"a,\" "), "1: the quotes of", "# text"),
        arguments(" " + A, "1: the line starts with a tab", ""),
        arguments(A + "\n2 b _ _ _ _ 1 dep _", "2: found 9 columns", "expected 10"),
        arguments(A + "\n" + B + " x", "2: found 11 columns", "expected 10"),
        arguments("1  _ _ _ _ 0 root _ _", "1: FORM is empty", ""),
        arguments("1 a _ _ _ _ x root _ _", "1: HEAD must be a whole number", "'x'"),
        arguments(A + "\n" + A, "2: found ID '1', expected 2", "blank line"),
        arguments(
            "1-3 ab" + BLANKS + "\n" + A + "\n" + B, "1: the range ends at word 3", "2 words"),
        arguments(A + "\n2-1 ab" + BLANKS, "2: the range '2-1' runs backwards", ""),
        arguments("1-99999999999 ab" + BLANKS + "\n" + A, "1: the range", "past the limit"),
        arguments(A + "\n1.2 _" + BLANKS, "2: found ID '1.2'", "1.1"),
        arguments(A + "\n# late\n" + B, "2: a comment among the words", ""),
        arguments(A + "\n\n# alone", "3: no word follows", ""),
        arguments(A + " a.01 V\n" + B + " b.01 _", "1: the line has 1 role column", "2 predicates"),
        arguments(A + " a.01 V\n" + B + " _ _ A0", "2: found 13", "2 role columns, but"),
        arguments("1 a _ _ _ _ 0 root _ Roleset=a.01|Roles=5:A0", "1: '5:A0' in Roles", ""),
        arguments("1 a _ _ _ _ 0 root Y a.01 _", "1: DEPS is Y", "--from up1"));
  }

  @ParameterizedTest
  @MethodSource("faults")
  void refusesWithLineAndCause(String content, String start, String detail) {
    assertThatThrownBy(() -> read(tabs(content), Format.CONLLU_ROLES))
        .isInstanceOf(DataException.class)
        .hasMessageStartingWith("in:" + start)
        .hasMessageContaining(detail);
  }

  @Test
  void refusesWhatIsPastTheLimits() {
    assertThatThrownBy(() -> read("a".repeat(17_000_000), Format.CONLLU_ROLES))
        .hasMessageContaining("longer than 16000000 bytes");
    StringBuilder endless = new StringBuilder();
    for (int id = 1; id <= SentenceReader.MAX_WORDS + 1; id++) {
      endless.append(id).append("\ta").append("\t_".repeat(8)).append('\n');
    }
    assertThatThrownBy(() -> read(endless.toString(), Format.CONLLU_ROLES))
        .hasMessageContaining("more than 20000 words");
  }

  /** Cells of every length around the scanner's eight-byte steps, across many buffer refills. */
  @Test
  void randomCellsSurvive() {
    Random random = new Random(1);
    int[] alphabet = "ab_#\u0001\u0008\u000bé語😀".codePoints().toArray();
    StringBuilder file = new StringBuilder();
    for (int sentence = 0; sentence < 40; sentence++) {
      for (int id = 1; id <= 300; id++) {
        file.append(id).append('\t');
        int range = 1 + random.nextInt(alphabet.length);
        random
            .ints(1 + random.nextInt(20), 0, range)
            .forEach(i -> file.appendCodePoint(alphabet[i]));
        file.append("\t_\t_\t_\t_\t").append(random.nextInt(300)).append("\t_\t_\t_\n");
      }
      file.append('\n');
    }
    String crlf = file.toString().replace("\n", "\r\n");
    assertThat(Corpus.toString(read(crlf, Format.CONLLU_ROLES), Format.CONLLU_ROLES))
        .isEqualTo(file.toString());
  }

  @Test
  void validConformanceFilesComeBackUnchanged() throws IOException {
    try (Stream<Path> files = Files.list(Samples.shared("conllu-cases/valid"))) {
      for (Path file : files.toList()) {
        assertThat(Corpus.toString(Corpus.read(file), Format.CONLLU_ROLES))
            .isEqualTo(Files.readString(file));
      }
    }
  }

  @Test
  void invalidConformanceFilesAreRefusedOrKeepEveryWord() throws IOException {
    try (Stream<Path> files = Files.list(Samples.shared("conllu-cases/invalid-level1"))) {
      for (Path file : files.toList()) {
        long words = Files.readString(file).lines().filter(l -> l.matches("\\d+\t.*")).count();
        try {
          assertThat(Corpus.read(file).stream().mapToLong(Sentence::size).sum()).isEqualTo(words);
        } catch (DataException e) {
          assertThat(e.line()).isBetween(1L, Files.readString(file).lines().count());
        }
      }
    }
  }
}
