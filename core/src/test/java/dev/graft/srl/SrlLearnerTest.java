package dev.graft.srl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.graft.error.DataException;
import dev.graft.learn.Progress;
import dev.graft.learn.Settings;
import dev.graft.stage.Dataset;
import dev.graft.stage.Method;
import dev.graft.stage.Request;
import dev.graft.stage.Training;
import dev.graft.store.Section;
import dev.graft.store.SectionWriter;
import dev.graft.text.Column;
import dev.graft.text.Proposition;
import dev.graft.text.Proposition.Argument;
import dev.graft.text.Sentence;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SrlLearnerTest {
  private static final SrlLearner LEARNER = new SrlLearner();
  private static final List<Sentence> SOURCE = ToyCorpus.source(200);
  private static final Sentence CHASE = SOURCE.get(0);
  private static final RoleLabeller MODEL = LEARNER.train(SOURCE, List.of(), Training.DEFAULT);
  private static final Request GIVEN = new Request(false, true, false);
  private static final Request KEEP = new Request(true, false, false);

  @Test
  void labelsTheSameAfterSavingWhateverTheThreads() {
    RoleLabeller loaded = LEARNER.read(new Section(4, ByteBuffer.wrap(bytes(MODEL))).open("test"));
    assertThat(label(loaded, bare(CHASE), Request.DEFAULT))
        .isEqualTo("chase.01 ARG0 V ARG1 ARGM-TMP");
    Training threaded = new Training(1, 3, Settings.DEFAULT, Progress.NONE, null);
    assertThat(bytes(LEARNER.train(SOURCE, List.of(), threaded))).isEqualTo(bytes(loaded));
  }

  @Test
  void predictsAGivenPredicatesRolesetAfreshInTheInputsSpelling() {
    Sentence unseen = ToyCorpus.generate(1, List.of("subpoena"), "07", "A2", "A3").get(0);
    assertThat(label(MODEL, unseen, GIVEN)).isEqualTo("subpoena.01 A0 V A1 AM-TMP");
    assertThat(label(MODEL, CHASE.toBuilder().propositions(List.of()).build(), GIVEN)).isEmpty();
  }

  @Test
  void worksWithoutColumnsThatItWasTrainedOn() {
    for (Column column : List.of(Column.LEMMA, Column.UPOS, Column.XPOS)) {
      assertThat(label(MODEL, bare(CHASE).toBuilder().clear(column).build(), Request.DEFAULT))
          .isEqualTo("chase.01 ARG0 V ARG1 ARGM-TMP");
    }
  }

  @Test
  void keepsGivenValuesAndFillsInTheUnknown() {
    Sentence partial =
        with("chase.09", new Argument(1, "ARG-NEW"), new Argument(2, "V"), new Argument(3, "?"));
    assertThat(label(MODEL, partial, KEEP)).isEqualTo("chase.09 ARG-NEW V ARG1");
    assertThat(label(MODEL, with("?"), KEEP)).isEqualTo("chase.01 ARG0 V ARG1 ARGM-TMP");
    assertThat(label(MODEL, with("?", new Argument(2, "V")), KEEP)).isEqualTo("chase.01 V");
  }

  @Test
  void learnsNothingFromUnknownValues() {
    List<Sentence> data = new ArrayList<>();
    for (int i = 0; i < 50; i++) {
      data.add(with("chase.01"));
      data.add(
          with(
              "?",
              new Argument(1, "?"),
              new Argument(2, "V"),
              new Argument(3, "?"),
              new Argument(4, "?")));
    }
    RoleLabeller adapted = LEARNER.adapt(MODEL, data, List.of(), Training.DEFAULT);
    assertThat(label(adapted, CHASE, GIVEN)).isEqualTo("chase.01 ARG0 V ARG1 ARGM-TMP");
    assertThat(adapted.describe().get("roles")).doesNotContain("?");
  }

  @Test
  void adaptsToNewRolesetsAndRolesAndLeavesThePriorAlone() {
    byte[] before = bytes(MODEL);
    List<Sentence> target = ToyCorpus.generate(30, List.of("chase"), "02", "ARG0", "ARG4");
    RoleLabeller adapted = LEARNER.adapt(MODEL, target, List.of(), Training.DEFAULT);
    assertThat(label(adapted, CHASE, GIVEN)).isEqualTo("chase.02 ARG0 V ARG4 ARGM-TMP");
    assertThat(bytes(MODEL)).isEqualTo(before);
  }

  @Test
  void byDefaultAHandfulOfExamplesMovesTheRolesOnlyIfItBringsANewOne() {
    Dataset usual = Dataset.of(SOURCE.subList(0, 5));
    assertThat(LEARNER.adapt(MODEL, Method.GATED, usual, Training.DEFAULT).roles())
        .isSameAs(MODEL.roles());
    assertThat(LEARNER.adapt(MODEL, Method.PRIOR, usual, Training.DEFAULT).roles())
        .isNotSameAs(MODEL.roles());
    Dataset other = Dataset.of(ToyCorpus.generate(10, List.of("chase"), "02", "ARG0", "ARG4"));
    assertThat(label(LEARNER.adapt(MODEL, Method.GATED, other, Training.DEFAULT), CHASE, GIVEN))
        .contains("ARG4");
  }

  @Test
  void aCorpusOfOneVerbDoesNotStopItFindingOthers() {
    List<Sentence> target =
        ToyCorpus.source(300).stream()
            .map(
                s ->
                    s.form(2).equals("chase-ed")
                        ? s
                        : s.toBuilder().propositions(List.of()).build())
            .toList();
    RoleLabeller adapted = LEARNER.adapt(MODEL, target, List.of(), Training.DEFAULT);
    assertThat(label(adapted, bare(SOURCE.get(1)), Request.DEFAULT)).startsWith("watch.01");
  }

  @Test
  void aCorpusOfAllVerbsButOneTeachesThatItIsNoPredicate() {
    List<String> verbs = IntStream.range(0, 25).mapToObj(i -> "verb" + (char) ('a' + i)).toList();
    List<Sentence> target = new ArrayList<>(ToyCorpus.generate(100, verbs, "01", "ARG0", "ARG1"));
    for (int i = 0; i < 20; i++) {
      target.add(CHASE.toBuilder().propositions(List.of()).build());
    }
    RoleLabeller adapted = LEARNER.adapt(MODEL, target, List.of(), Training.DEFAULT);
    assertThat(label(adapted, bare(CHASE), Request.DEFAULT)).isEmpty();
  }

  @Test
  void isSurerOfARoleThatNeverVaries() {
    List<Sentence> mixed = new ArrayList<>(SOURCE);
    mixed.addAll(ToyCorpus.generate(200, ToyCorpus.VERBS, "01", "ARG0", "ARG2"));
    List<Argument> arguments =
        first(
                LEARNER.train(mixed, List.of(), Training.DEFAULT),
                CHASE,
                new Request(false, true, true))
            .arguments();
    assertThat(arguments.get(0).confidence())
        .isBetween(0.8f, 1f)
        .isGreaterThan(arguments.get(2).confidence());
  }

  @Test
  void anAdaptedModelsConfidenceIsItsAccuracyInTheNewDomain() {
    Random random = new Random(1);
    List<Sentence> target = new ArrayList<>();
    // Nothing in these sentences shows when the annotator chooses other roles, a third of the time.
    for (Sentence each : ToyCorpus.source(300)) {
      Proposition own = each.propositions().get(0);
      List<Argument> roles = new ArrayList<>(own.arguments());
      roles.replaceAll(
          role ->
              role.word() != 2 && random.nextInt(3) == 0
                  ? new Argument(role.word(), "ARGM-X" + random.nextInt(9))
                  : role);
      target.add(
          each.toBuilder().propositions(List.of(new Proposition(2, own.roleset(), roles))).build());
    }
    RoleLabeller adapted = LEARNER.adapt(MODEL, Method.GATED, Dataset.of(target), Training.DEFAULT);
    RoleLabeller loaded =
        LEARNER.read(new Section(4, ByteBuffer.wrap(bytes(adapted))).open("test"));
    assertThat(meanConfidence(MODEL)).isGreaterThan(0.9);
    assertThat(meanConfidence(loaded)).isBetween(0.6, 0.74);
  }

  private static double meanConfidence(RoleLabeller model) {
    return model.annotate(SOURCE, new Request(false, true, true)).stream()
        .flatMap(each -> each.propositions().get(0).arguments().stream())
        .filter(argument -> argument.word() != 2)
        .mapToDouble(Argument::confidence)
        .average()
        .orElseThrow();
  }

  @Test
  void aPartlyLabelledSentenceSaysNothingOfItsOtherPredicates() {
    List<Sentence> data = new ArrayList<>(List.of(CHASE));
    Proposition asked = new Proposition(1, "?", List.of(new Argument(3, "?")));
    for (int i = 0; i < 200; i++) {
      data.add(CHASE.toBuilder().propositions(List.of(asked)).build());
    }
    RoleLabeller adapted = LEARNER.adapt(MODEL, data, List.of(), Training.DEFAULT);
    assertThat(label(adapted, bare(CHASE), Request.DEFAULT))
        .isEqualTo("chase.01 ARG0 V ARG1 ARGM-TMP");
  }

  @Test
  void takesRolesetsAndMeaningsFromFrames(@TempDir Path folder) throws IOException {
    Files.writeString(
        folder.resolve("deny.xml"),
        """
        <!DOCTYPE frameset SYSTEM "missing.dtd">
        <frameset><predicate lemma="deny"><roleset id="refuse.03" name="say no">
          <roles><role n="0" descr="one who says no"/><role n="m" descr="when"/></roles>
          <example><arg>never closed</example>
        </roleset></predicate></frameset>
        """);
    Training training = new Training(1, 1, Settings.DEFAULT, Progress.NONE, folder);
    Sentence deny = ToyCorpus.generate(1, List.of("deny"), "01", "ARG0", "ARG1").get(0);
    Proposition found = first(LEARNER.train(SOURCE, List.of(), training), deny, GIVEN);
    assertThat(found.roleset()).isEqualTo("refuse.03");
    assertThat(found.meaning()).isEqualTo("say no");
    assertThat(found.arguments().get(0).meaning()).isEqualTo("one who says no");

    Files.writeString(folder.resolve("torn.xml"), "<frameset>\n<predicate>\n</frameset>");
    assertThatThrownBy(() -> LEARNER.train(SOURCE, List.of(), training))
        .isInstanceOf(DataException.class)
        .hasMessageContaining("torn.xml:3");
  }

  @Test
  void refusesInputWithoutATree() {
    assertThatThrownBy(() -> label(MODEL, Sentence.of("no", "tree").build(), Request.DEFAULT))
        .isInstanceOf(DataException.class)
        .hasMessageContaining("parse");
  }

  private static Sentence bare(Sentence sentence) {
    return sentence.toBuilder().propositions(null).build();
  }

  private static Sentence with(String roleset, Argument... arguments) {
    return CHASE.toBuilder()
        .propositions(List.of(new Proposition(2, roleset, List.of(arguments))))
        .build();
  }

  private static Proposition first(RoleLabeller model, Sentence sentence, Request request) {
    return model.annotate(List.of(sentence), request).get(0).propositions().get(0);
  }

  private static String label(RoleLabeller model, Sentence sentence, Request request) {
    return model.annotate(List.of(sentence), request).get(0).propositions().stream()
        .map(
            p ->
                p.roleset()
                    + p.arguments().stream().map(a -> " " + a.role()).collect(Collectors.joining()))
        .collect(Collectors.joining("; "));
  }

  private static byte[] bytes(RoleLabeller model) {
    SectionWriter out = new SectionWriter();
    model.write(out);
    return out.toBytes();
  }
}
