package dev.graft.format;

import static dev.graft.format.Samples.ROLES;
import static dev.graft.format.Samples.TREES;
import static dev.graft.format.Samples.read;
import static dev.graft.format.Samples.tabs;
import static org.assertj.core.api.Assertions.assertThat;

import dev.graft.text.Column;
import dev.graft.text.Confidence;
import dev.graft.text.MultiwordToken;
import dev.graft.text.Proposition;
import dev.graft.text.Proposition.Argument;
import dev.graft.text.Sentence;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class LayoutsTest {
  private static final String CONLL09 =
      tabs(
          """
          1 Dogs dog dogs NNS NN _ _ 2 0 SBJ ROOT _ _ A0
          2 bark bark bark VBP NN _ _ 0 1 ROOT NMOD Y bark.01 _

          """);

  private static String write(Sentence sentence, Format format) {
    return Corpus.toString(List.of(sentence), format);
  }

  private static Sentence reparse(Sentence sentence) {
    return sentence.toBuilder().tree(new int[] {0, 1}, new String[] {"top", "new"}).build();
  }

  private static String losses(List<Sentence> sentences, Format format) {
    Losses losses = new Losses(format);
    sentences.forEach(losses::add);
    return losses.message();
  }

  @ParameterizedTest
  @EnumSource(names = {"CONLLU", "CONLLU_ROLES", "UP1", "JSONL"})
  void wordsTreesAndRolesSurvive(Format format) {
    List<Sentence> original = read("in", ROLES);
    List<Sentence> copy = read(Corpus.toString(original, format), format);
    assertThat(copy).hasSameSizeAs(original);
    for (int i = 0; i < copy.size(); i++) {
      assertThat(copy.get(i).propositions()).isEqualTo(original.get(i).propositions());
      assertThat(copy.get(i).heads()).isEqualTo(original.get(i).heads());
      for (Column column : List.of(Column.FORM, Column.LEMMA, Column.XPOS, Column.DEPREL)) {
        assertThat(copy.get(i).column(column)).isEqualTo(original.get(i).column(column));
      }
    }
    assertThat(copy).map(Sentence::hasRoles).containsExactly(true, true, false);
  }

  @ParameterizedTest
  @EnumSource(names = {"CONLL08", "CONLL09"})
  void theSharedTasksGetTheirOwnSpellingAndNoMarkOfThePredicate(Format format) {
    Sentence original = read("in", ROLES).get(0);
    Sentence copy = read(write(original, format), format).get(0);
    assertThat(copy.heads()).isEqualTo(original.heads());
    assertThat(copy.propositions())
        .containsExactly(
            new Proposition(3, "give_up.07", List.of(new Argument(2, "A0"), new Argument(5, "A1"))),
            new Proposition(5, "try.01", List.of(new Argument(2, "A0"))));
  }

  @Test
  void aSharedTaskFileInTheLongSpellingKeepsIt() {
    String file = CONLL09.replace("A0", "ARG0");
    assertThat(write(read(file, Format.CONLL09).get(0), Format.CONLL09)).isEqualTo(file);
  }

  @Test
  void aSharedTaskSentenceGainsTheCommentsThatConlluNeeds() {
    assertThat(write(read(CONLL09, Format.CONLL09).get(0), Format.CONLLU))
        .startsWith("# sent_id = in-1\n# text = Dogs bark\n");
  }

  @Test
  void aBlankInMiscAnswersThatAWordHasNoRole() {
    Sentence sentence =
        read("in", tabs("1 a _ _ _ _ _ _ _ Roles=2:_\n2 b _ _ _ _ _ _ _ Roleset=b.01")).get(0);
    assertThat(sentence.propositions()).containsExactly(new Proposition(2, "b.01", List.of()));
  }

  @Test
  void saysWhenSentencesOrWordsWouldBeReadBackAsOthers() {
    assertThat(losses(read("in", TREES), Format.CONLL09))
        .contains("that roles are not annotated, which reads as no predicates (2 sentences)");
    assertThat(losses(read("in", TREES), Format.TOKENS))
        .contains("words with a space inside, which become several (1 sentence)");
  }

  @Test
  void conlluHasTenColumnsAndLosesNothing() {
    String odd = ROLES.replace("ARG1", "A|B,%7C");
    String strict = Corpus.toString(read("in", odd), Format.CONLLU);
    assertThat(strict.lines().filter(line -> line.contains("\t")))
        .allMatch(line -> line.split("\t", -1).length == 10);
    assertThat(strict).contains("\tRoles=3:ARG0,5:ARG0\n");
    assertThat(Corpus.toString(read("in", strict), Format.CONLLU_ROLES)).isEqualTo(odd);
    assertThat(write(read("a b.conllu", TREES).get(1), Format.CONLLU_STRICT))
        .startsWith("# sent_id = a_b.conllu-19\n# text = Però\n");
  }

  @Test
  void conll09ReadsEitherSetOfColumnsAndKeepsBoth() {
    assertThat(read(CONLL09, Format.CONLL09).get(0).heads()).containsExactly(2, 0);
    Sentence predicted = read(CONLL09, Format.CONLL09_PREDICTED).get(0);
    assertThat(predicted.heads()).containsExactly(0, 1);
    assertThat(predicted.column(Column.XPOS)).containsExactly("NN", "NN");
    assertThat(write(predicted, Format.CONLL09)).isEqualTo(CONLL09);
  }

  @Test
  void aConll09TestFileGetsItsTreeInBothSetsOfColumns() {
    String blind = tabs("1 Dogs _ dog _ NNS _ _ _ _ _ _ _\n2 bark _ bark _ VBP _ _ _ _ _ _ Y");
    Sentence sentence = read("in", blind).get(0);
    assertThat(sentence.column(Column.LEMMA)).containsExactly("dog", "bark");
    assertThat(sentence.propositions())
        .containsExactly(new Proposition(2, Proposition.UNKNOWN, List.of()));
    assertThat(write(reparse(sentence), Format.CONLL09))
        .isEqualTo(
            tabs(
                "1 Dogs _ dog _ NNS _ _ 0 0 top top _ _\n2 bark _ bark _ VBP _ _ 1 1 new new Y _\n\n"));
  }

  @Test
  void conll08SplitFormsAreAMultiwordToken() {
    String file =
        tabs(
            """
            1 well-paid well-paid JJ _ well well RB 3 HMOD _ AM-MNR
            2 _ _ _ _ - - HYPH 1 HYPH _ _
            3 _ _ _ _ paid pay VBN 0 ROOT pay.01 _
            4 _ _ SYM _ _ _ SYM 3 P _ _

            """);
    Sentence sentence = read("in", file).get(0);
    assertThat(sentence.column(Column.FORM)).containsExactly("well", "-", "paid", "_");
    assertThat(write(sentence, Format.CONLL08)).isEqualTo(file);
    assertThat(sentence.multiwordTokens())
        .containsExactly(new MultiwordToken(1, 3, "well-paid", "_"));
  }

  @Test
  void aNewTreeClearsConllxProjectiveHeads() {
    String file = tabs("# own\n1 a a N N _ 2 x 2 px\n2 b b V V _ 0 y 0 py\n\n");
    Sentence sentence = read(file, Format.CONLLX).get(0);
    assertThat(write(sentence, Format.CONLLX)).isEqualTo(file);
    assertThat(write(reparse(sentence), Format.CONLLX))
        .isEqualTo(tabs("# own\n1 a a N N _ 0 top _ _\n2 b b V V _ 1 new _ _\n\n"));
  }

  @Test
  void confidenceIsWrittenAndGoesStaleWithWhatItDescribes() {
    Sentence sentence =
        Sentence.of("a", "b")
            .column(Column.MISC, "X=1", "_")
            .heads(2, 0)
            .confidence(new Confidence(-0.5, 0.75, 0.00004, 1, new float[] {0.25f, 1}))
            .propositions(List.of(new Proposition(2, "b.01", List.of(new Argument(1, "A0", 0.5f)))))
            .build();
    String file = write(sentence, Format.CONLLU);
    assertThat(file)
        .startsWith("# tree_log_likelihood = -0.5000\n# step_probability_average = 0.7500\n")
        .contains("\tX=1|ArcConfidence=0.2500|RoleConfidence=2:0.5000|Roles=2:A0\n");
    Sentence back = read("in", file).get(0);
    assertThat(write(back, Format.CONLLU)).isEqualTo(file);
    assertThat(write(back, Format.JSONL)).isEqualTo(write(sentence, Format.JSONL));
    assertThat(reparse(back).comments()).isEmpty();
    assertThat(reparse(back).column(Column.MISC))
        .containsExactly("X=1|RoleConfidence=2:0.5000", "_");
    assertThat(back.toBuilder().propositions(List.of()).build().get(Column.MISC, 1))
        .isEqualTo("X=1|ArcConfidence=0.2500");
  }

  @Test
  void aNewTreeClearsDepsEverywhereAndKeepsEmptyNodes() {
    Sentence old = read("in", TREES).get(0);
    Sentence sentence = old.toBuilder().tree(old.heads(), old.column(Column.DEPREL)).build();
    assertThat(sentence.has(Column.DEPS)).isFalse();
    assertThat(write(sentence, Format.CONLLU))
        .contains(tabs("7.1 pay pay VERB VB _ _ _ _ CopyOf=4"));
  }

  @Test
  void newRolesEndTheMarkOfNoAnnotation() {
    Sentence sentence = read("in", ROLES).get(2).toBuilder().propositions(List.of()).build();
    assertThat(read("in", write(sentence, Format.CONLLU)).get(0).hasRoles()).isTrue();
  }

  @Test
  void saysWhatAFormatCannotHold() {
    List<Sentence> sentences = read("in", TREES + ROLES);
    assertThat(losses(sentences, Format.CONLLX))
        .isEqualTo(
            "conllx cannot hold DEPS (1 sentence), MISC (2 sentences), comments (4 sentences),"
                + " multiword tokens (1 sentence), empty nodes (1 sentence),"
                + " predicates and roles (1 sentence)");
    assertThat(losses(sentences, Format.JSONL)).isNull();
    assertThat(losses(sentences, Format.CONLLU_STRICT)).isNull();
    assertThat(losses(read(CONLL09, Format.CONLL09), Format.CONLLU))
        .contains("CoNLL-2009 PHEAD", "CoNLL-2009 PLEMMA")
        .doesNotContain("2009 HEAD", "FEAT");
  }

  @ParameterizedTest
  @ValueSource(strings = {"gold.conllx", "gold.conll08", "gold.conll09"})
  void sharedTaskFilesComeBackUnchanged(String name) throws IOException {
    Path file = Samples.shared("formats/" + name);
    assertThat(Corpus.toString(Corpus.read(file), Format.ofFile(name)))
        .isEqualTo(Files.readString(file));
  }

  @Test
  void readsBothLayoutsOfUniversalPropositionsAsPublished() {
    List<Sentence> english = Corpus.read(Samples.shared("formats/up-english-dev.conllu.gz"));
    assertThat(english.stream().mapToInt(s -> s.propositions().size()).sum()).isEqualTo(4977);
    assertThat(english.stream().filter(s -> !s.hasRoles())).hasSize(28);
    Sentence german = Corpus.read(Samples.shared("de-reviews-srl/source.conllu.gz")).get(0);
    assertThat(german.propositions().get(0).predicate()).isEqualTo(3);
    assertThat(german.has(Column.DEPS)).isFalse();
  }
}
