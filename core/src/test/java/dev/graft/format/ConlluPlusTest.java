package dev.graft.format;

import static dev.graft.format.Samples.read;
import static dev.graft.format.Samples.tabs;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.graft.text.Column;
import dev.graft.text.Proposition;
import dev.graft.text.Proposition.Argument;
import dev.graft.text.Sentence;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConlluPlusTest {
  private static final String TEN =
      "# global.columns = ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC";
  private static final String FILE =
      tabs(
          TEN
              + """
               UP:PRED UP:ARGHEADS UP:ARGSPANS PARSEME:MWE
              # sent_id = 1
              1-2 We'd _ _ _ _ _ _ _ _ _ _ _ *
              1 We we PRON _ _ 3 nsubj _ _ _ _ _ *
              2 'd would AUX _ _ 3 aux _ _ _ _ _ *
              3 give give VERB _ _ 0 root _ _ give_up.07 AM-MOD:2|A0:1 AM-MOD:2-2|A0:1-2 1:VPC
              3.1 it _ _ _ _ _ _ _ _ _ _ _ x
              4 up up ADP _ _ 3 compound _ _ _ _ _ 1

              # sent_id = 2
              1 Yes yes INTJ _ _ 0 root _ _ _ _ _ *

              """);

  @ParameterizedTest
  @ValueSource(strings = {"a.conllup", "a.conllu", "a"})
  void readsTheRolesOfUniversalPropositions2AndKeepsEveryColumn(String name) {
    assertThat(Input.of(name, FILE).decode().format()).isEqualTo(Format.CONLLUP);
    List<Sentence> sentences = read(name, FILE);
    assertThat(sentences.get(0).propositions())
        .containsExactly(
            new Proposition(
                3, "give_up.07", List.of(new Argument(1, "A0"), new Argument(2, "AM-MOD"))));
    assertThat(sentences.get(1).hasRoles()).isTrue();
    assertThat(Corpus.toString(sentences, Format.CONLLUP)).isEqualTo(FILE);
  }

  @Test
  void newRolesReplaceTheirColumnsAndNoOthers() {
    Proposition anew = new Proposition(3, "give.01", List.of(new Argument(4, "A1")));
    Sentence sentence = read("a", FILE).get(0).toBuilder().propositions(List.of(anew)).build();
    assertThat(Corpus.toString(List.of(sentence), Format.CONLLUP))
        .contains("\tgive.01\tA1:4\tA1:4-4\t1:VPC\n", "\t_\t_\t_\tx\n");
  }

  @Test
  void tenColumnsHaveNoDeclarationAndNameWhatTheyLack() {
    List<Sentence> sentences = read("a", FILE);
    assertThat(Corpus.toString(sentences, Format.CONLLU))
        .startsWith("# sent_id = 1\n")
        .contains("\tRoleset=give_up.07\n");
    Losses losses = new Losses(Format.CONLLU);
    sentences.forEach(losses::add);
    assertThat(losses.message()).contains("UP:ARGSPANS", "PARSEME:MWE").doesNotContain("ARGHEADS");
  }

  @Test
  void columnsMayBeFewerAndInAnyOrder() {
    String file = tabs("# global.columns = FORM ID NE HEAD UPOS\nRome 1 B-LOC 0 PROPN");
    Sentence sentence = read("a", file).get(0);
    assertThat(sentence.get(Column.UPOS, 1)).isEqualTo("PROPN");
    assertThat(sentence.hasRoles()).isFalse();
    assertThat(Corpus.toString(List.of(sentence), Format.CONLLUP))
        .isEqualTo(tabs(TEN + " NE\n1 Rome _ PROPN _ _ 0 _ _ _ B-LOC\n\n"));
    assertThatThrownBy(() -> Corpus.toString(read("a", FILE + file), Format.CONLLUP))
        .hasMessageContaining("one set of columns");
  }

  @Test
  void theColumnsAreNeverGuessed() {
    assertThatThrownBy(() -> read("a.conllup", FILE.substring(FILE.indexOf('\n') + 1)))
        .hasMessageContaining("global.columns");
    assertThat(
            Corpus.toString(
                read("a", FILE.replace(TEN, TEN.replace(' ', '\u00a0'))), Format.CONLLUP))
        .isEqualTo(FILE);
  }

  @Test
  void aTreebankThatSpellsOutTheTenColumnsIsConllu() {
    String file = tabs(TEN + "\n1 a _ _ _ _ 0 root _ _\n\n");
    assertThat(Input.of("a.conllu", file).decode().format()).isEqualTo(Format.CONLLU);
    assertThat(Corpus.toString(read("a", file), Format.CONLLU)).isEqualTo(file);
  }

  @ParameterizedTest
  @CsvSource({
    "A0:1\t, A0:9\t, a:6:, UP:ARGHEADS",
    "A0:1\t, A0\t, a:6:, UP:ARGHEADS",
    "' PARSEME:MWE', '', a:3:, expected the 13",
    "' FORM', '', a:1:, ID and FORM",
    "' XPOS', ' UPOS', a:1:, named twice"
  })
  void refusesWithTheLine(String right, String wrong, String place, String cause) {
    assertThatThrownBy(() -> read("a", FILE.replace(right, wrong)))
        .hasMessageStartingWith(place)
        .hasMessageContaining(cause);
  }
}
