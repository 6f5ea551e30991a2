package dev.graft.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.graft.format.Corpus;
import dev.graft.format.Input;
import dev.graft.job.Adapting;
import dev.graft.learn.Progress;
import dev.graft.pipeline.Model;
import dev.graft.pipeline.Pipeline;
import dev.graft.pipeline.StageKind;
import dev.graft.pipeline.Unchecked;
import dev.graft.stage.Request;
import dev.graft.stage.Training;
import dev.graft.text.Column;
import dev.graft.text.Marks;
import dev.graft.text.Paragraph;
import dev.graft.text.Proposition;
import dev.graft.text.Sentence;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What was corrected comes back as corrected, with the bundled model. */
class MemoryTest {
  private static final Model EN = Model.bundled();

  /** No learner would give this: every kind of label is odd, and "denied" is no predicate. */
  private static final String ODD =
      """
      # text = The court-appointed Quillfeather denied 12 motions. Twice
      1 The thee X XX Number=Plur 2 dep _ _ _ _
      2 court-appointed appoint VERB VBN _ 0 root _ _ appoint.77 V
      3 Quillfeather Quillfeather PROPN NNP _ 5 flat _ _ _ ARG4
      4 denied denied NOUN NN _ 2 vocative _ _ _ _
      5 12 12 NUM CD _ 4 orphan _ _ _ ARGM-GOL
      6 motions motion NOUN NNS Number=Sing 1 list _ SpaceAfter=No _ _
      7 . . PUNCT . _ 6 punct _ _ _ _
      8 Twice twice ADV RB _ 3 advmod _ _ _ _
      """;

  private final List<String> notes = new ArrayList<>();

  private static List<Sentence> read(String table) {
    return Corpus.read(Input.of("gold.conllu", table.replaceAll("(?m)(?<!^#.{0,99}) ", "\t")));
  }

  private Model adapt(Model model, List<Sentence> data) throws IOException {
    Progress progress =
        new Progress() {
          @Override
          public void note(String message) {
            notes.add(message);
          }
        };
    byte[] file = new Adapting(model, data, Training.DEFAULT.with(progress)).run().toBytes();
    assertThat(new String(file, StandardCharsets.ISO_8859_1)).doesNotContain("uillfeather");
    return Model.read("m", new ByteArrayInputStream(file));
  }

  private static List<Sentence> annotate(Model model, String text) {
    Pipeline pipeline = new Pipeline(model, model.stages(), Request.DEFAULT, 1);
    return pipeline.annotate(pipeline.tokenize(Paragraph.of(text, Paragraph.Kind.TEXT)));
  }

  private static List<Integer> checksums(Sentence sentence) {
    return Stream.of(StageKind.values()).map(kind -> Unchecked.checksum(sentence, kind)).toList();
  }

  @Test
  void aSentenceComesBackWholeInTheMiddleOfAParagraphAndAfterAnotherRound() throws IOException {
    Sentence gold = read(ODD).get(0);
    Model first = adapt(EN, List.of(gold));
    Model second = adapt(first, Corpus.read(Path.of("../examples/protocols/train.conllu")));
    for (Model model : List.of(first, second)) {
      List<Sentence> found =
          annotate(
              model,
              "It rained. The court-appointed\nQuillfeather denied 12 motions. Twice We left.");
      assertThat(found).map(Sentence::text).containsExactly("It rained.", gold.text(), "We left.");
      assertThat(checksums(found.get(1))).isEqualTo(checksums(gold));
      assertThat(found)
          .map(each -> each.comment(Marks.REMEMBERED))
          .containsExactly(null, "as corrected", null);
    }
  }

  @Test
  void oneChangedNameKeepsTheCorrectionsAndAChangedVerbDoesNot() throws IOException {
    Sentence gold = read(ODD).get(0);
    Model model = adapt(EN, List.of(gold));
    Pipeline pipeline = new Pipeline(model, model.stages(), Request.DEFAULT, 1);
    Sentence near = pipeline.annotate(read(ODD.replace("Quillfeather", "Acme"))).get(0);
    assertThat(near.get(Column.LEMMA, 3)).isEqualTo("Acme");
    assertThat(checksums(near).get(2)).isEqualTo(checksums(gold).get(2));
    assertThat(near.propositions()).map(Proposition::roleset).containsExactly("appoint.77");
    assertThat(model.memory().has(read(ODD.replace("court-appointed", "named")).get(0))).isFalse();
  }

  @Test
  void extractDoesNotBringBackADeletedPredicate(@TempDir Path folder) throws IOException {
    Sentence own = annotate(EN, "The court denied the motion and granted the appeal.").get(0);
    Path file = folder.resolve("adapted.graft");
    adapt(
            EN,
            List.of(
                own.toBuilder()
                    .propositions(own.propositions().subList(0, 1))
                    .comment("selected", "by hand")
                    .build()))
        .save(file);
    assertThat(Run.withInput(own.text(), "extract", "-m", file).succeeded())
        .contains("deny.01")
        .doesNotContain("grant.01");
  }

  @Test
  void givenValuesBeatTheMemory() throws IOException {
    Model model = adapt(EN, read(ODD));
    Pipeline keeping = new Pipeline(model, model.stages(), new Request(true, false, false), 1);
    List<Sentence> given = read(ODD.replace("vocative", "obl").replace("ARG4", "ARG1"));
    assertThat(checksums(keeping.annotate(given).get(0))).isEqualTo(checksums(given.get(0)));
  }

  @Test
  void aConflictIsReportedAndTheLaterCorrectionHolds() throws IOException {
    Model model = adapt(EN, read(ODD + "\n" + ODD.replace("vocative", "obl")));
    assertThat(notes)
        .filteredOn(note -> note.contains("conflict"))
        .singleElement()
        .asString()
        .contains("gold.conllu:12", "heads");
    assertThat(annotate(model, read(ODD).get(0).text()).get(0).get(Column.DEPREL, 4))
        .isEqualTo("obl");
  }

  @Test
  void aCorpusOfOnePredicateASentenceDeletesNone() throws IOException {
    String text =
        "The cells grew, divided and died after we added salt. We mixed it, waited, shook it and saw nothing. "
            + "They tested it, failed, tried again and won. She wrote, signed, sealed and sent it.";
    List<Sentence> whole = annotate(EN, text);
    List<Sentence> sparse =
        whole.stream()
            .map(each -> each.toBuilder().propositions(each.propositions().subList(0, 1)).build())
            .toList();
    assertThat(annotate(adapt(EN, sparse), text))
        .map(each -> each.propositions().size())
        .isEqualTo(whole.stream().map(each -> each.propositions().size()).toList());
  }

  @Test
  void anotherTagSetIsUsedForAllTextAndLeavesTheSourcesTrees() throws IOException {
    List<Sentence> data = new ArrayList<>();
    for (Sentence each : Corpus.read(Path.of("../examples/protocols/train.conllu"))) {
      String[] tags = each.column(Column.UPOS);
      Arrays.setAll(tags, i -> "my" + tags[i]);
      data.add(each.toBuilder().column(Column.XPOS, tags).build());
    }
    Model model = adapt(EN, data);
    String web =
        "I really think that you guys have been great to me and my family, so thank you all!";
    List<Sentence> found = annotate(model, web + " Wash the cells twice with cold buffer.");
    assertThat(found).map(model.router()::domainOf).containsExactly(0, 1);
    assertThat(found)
        .flatMap(each -> List.of(each.column(Column.XPOS)))
        .allMatch(tag -> tag.startsWith("my"));
    assertThat(checksums(found.get(0)).subList(2, 4))
        .isEqualTo(checksums(annotate(EN, web).get(0)).subList(2, 4));
  }

  @Test
  void theModelsOwnOutputIsRefusedEvenWithoutItsMarks() throws IOException {
    List<Sentence> own = annotate(EN, Files.readString(Path.of("../examples/protocols/pool.txt")));
    assertThatThrownBy(new Adapting(EN, own, Training.DEFAULT)::refuseOwnOutput)
        .hasMessageContaining("--checked");
  }
}
