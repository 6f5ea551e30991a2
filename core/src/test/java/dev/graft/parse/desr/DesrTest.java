package dev.graft.parse.desr;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.graft.Toy;
import dev.graft.error.DataException;
import dev.graft.error.ModelException;
import dev.graft.error.UsageException;
import dev.graft.eval.AttachmentScores;
import dev.graft.format.Input;
import dev.graft.job.Learning;
import dev.graft.learn.Setting;
import dev.graft.learn.Settings;
import dev.graft.parse.Parser;
import dev.graft.parse.ReversedParser;
import dev.graft.parse.Scheme;
import dev.graft.parse.combine.CombinedParser;
import dev.graft.parse.profile.ParserLearner;
import dev.graft.parse.transition.TransitionParser;
import dev.graft.pipeline.Model;
import dev.graft.pipeline.Pipeline;
import dev.graft.pipeline.StageKind;
import dev.graft.stage.Profile;
import dev.graft.stage.Recipe;
import dev.graft.stage.Request;
import dev.graft.stage.Training;
import dev.graft.store.Section;
import dev.graft.store.SectionWriter;
import dev.graft.text.Column;
import dev.graft.text.Sentence;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What is particular to the desr profile; {@link ParserTest} has what all profiles promise. */
class DesrTest {
  private static final List<Sentence> TRAIN = Toy.treebank(60, 1, "obj");
  private static final List<Sentence> TEST = Toy.treebank(30, 2, "obj");
  private static final Training DESR = Training.DEFAULT.with(Recipe.of(Profile.DESR));
  private static final Version PLAIN = new Version(0, false, false, false, 60);

  @TempDir Path folder;

  private static Parser untrained(LinearClassifier.Family family, Version version) {
    return new TransitionParser(Scheme.EMPTY, LinearClassifier.untrained(family, false, version));
  }

  private static double las(Parser parser, List<Sentence> gold) {
    return AttachmentScores.of(gold, parser.annotate(gold, Request.DEFAULT)).las();
  }

  private static Parser read(SectionWriter out) {
    return new ParserLearner().read(new Section(3, ByteBuffer.wrap(out.toBytes())).open("m"));
  }

  @ParameterizedTest
  @EnumSource
  void eachClassifierParsesEitherWayAndSurvivesSaving(LinearClassifier.Family family) {
    Parser forwards = untrained(family, PLAIN);
    for (Parser prior : List.of(forwards, new ReversedParser(forwards))) {
      SectionWriter out = new SectionWriter();
      prior.adapt(TRAIN, List.of(), DESR).write(out);
      assertThat(las(read(out), TEST)).isGreaterThan(95);
      assertThat(read(out).annotate(TEST, new Request(false, false, true)))
          .allSatisfy(parsed -> assertThat(parsed.confidence().margin()).isBetween(0.0, 1.0));
    }
  }

  @Test
  void theGoldTreeIsNoHint() {
    Parser parser = Desr.train(TRAIN.subList(0, 3), List.of(), DESR);
    List<Sentence> bare =
        TEST.stream()
            .map(s -> s.toBuilder().heads(new int[s.size()]).clear(Column.DEPREL).build())
            .toList();
    List<Sentence> parsed = parser.annotate(bare, Request.DEFAULT);
    assertThat(AttachmentScores.of(TEST, parsed).las()).isLessThan(100);
    assertThat(AttachmentScores.of(parsed, parser.annotate(TEST, Request.DEFAULT)).las())
        .isEqualTo(100);
  }

  @Test
  void aGuidedClassifierFollowsItsGuideWhereNothingElseTells() {
    Random random = new Random(1);
    List<Sentence> data = new ArrayList<>();
    for (int i = 0; i < 100; i++) {
      int[] heads = {0, 1, 1 + random.nextInt(2)};
      data.add(Sentence.of("a", "b", "c").tree(heads, new String[] {"root", "x", "x"}).build());
    }
    LinearClassifier guided = LinearClassifier.untrained(LinearClassifier.Family.SVM, true, PLAIN);
    Parser blind = untrained(LinearClassifier.Family.SVM, PLAIN);
    assertThat(las(new TransitionParser(Scheme.EMPTY, guided).adapt(data, List.of(), DESR), data))
        .isEqualTo(100);
    assertThat(las(blind.adapt(data, List.of(), DESR), data)).isLessThan(90);
  }

  /**
   * Sentences in which the root's last dependent is an "x" or a "y" by the root's sixth dependent
   * of twelve, which only an option of Table 2 can see from there.
   */
  private static List<Sentence> hiddenClue(Function<Boolean, String[]> formTagAndFeats) {
    int size = 14;
    return IntStream.range(0, 40)
        .mapToObj(
            i -> {
              String[] clue = formTagAndFeats.apply(i % 2 == 0);
              int[] heads = new int[size];
              Arrays.fill(heads, 1, size, 1);
              String[] relations = column(size, "dep", "dep");
              relations[0] = "root";
              relations[size - 1] = i % 2 == 0 ? "x" : "y";
              String[] forms = column(size, "w", clue[0]);
              forms[0] = "first";
              forms[size - 1] = "last";
              return Sentence.of(forms)
                  .column(Column.UPOS, column(size, "NOUN", clue[1]))
                  .column(Column.FEATS, column(size, "_", clue[2]))
                  .tree(heads, relations)
                  .build();
            })
        .toList();
  }

  private static String[] column(int size, String filler, String clue) {
    String[] values = Collections.nCopies(size, filler).toArray(String[]::new);
    values[6] = clue;
    return values;
  }

  private static void assertOnlyLearntWith(Setting option, List<Sentence> data, Training training) {
    Parser prior = untrained(LinearClassifier.Family.SVM, PLAIN);
    Training with = training.with(Settings.DEFAULT.with(option, 1));
    assertThat(las(prior.adapt(data, List.of(), with), data)).isEqualTo(100);
    assertThat(las(prior.adapt(data, List.of(), training), data)).isLessThan(97);
  }

  @Test
  void punctuationAmongChildren() {
    List<Sentence> data = hiddenClue(on -> new String[] {on ? "," : "w", "NOUN", "_"});
    assertOnlyLearntWith(Version.PUNCTUATION, data, DESR);
  }

  @Test
  void earlierVerbs() {
    List<Sentence> data = hiddenClue(on -> new String[] {"w", on ? "VERB" : "NOUN", "_"});
    assertOnlyLearntWith(Version.VERBS, data, DESR);
  }

  @Test
  void termsAmongChildrenByTagOrByList() throws IOException {
    assertOnlyLearntWith(
        Version.ENTITIES,
        hiddenClue(on -> new String[] {on ? "Pisa" : "w", "NOUN", on ? "NameType=Geo" : "_"}),
        DESR);
    Path list = Files.writeString(folder.resolve("terms"), "pisa place\nMonday time\n");
    List<Sentence> data = hiddenClue(on -> new String[] {on ? "Pisa" : "monday", "NOUN", "_"});
    assertOnlyLearntWith(Version.ENTITIES, data, DESR.withTerms(Input.of(list)));
  }

  @Test
  void termsComeFromRelations() {
    Sentence sentence =
        Sentence.of("left", "today", "home", "town", "flocks")
            .column(Column.DEPREL, "root", "obl:tmod", "LOC-PRD", "comp_loc", "dislocated")
            .build();
    Terms terms = Terms.NONE.plus(List.of(sentence));
    assertThat(IntStream.rangeClosed(1, 5).map(id -> terms.kinds(sentence, id)))
        .containsExactly(0, Terms.TIME, Terms.PLACE, Terms.PLACE, 0);
  }

  @Test
  void aListIsReadAsTypedOrSavedAndItsFaultsAreNamed() {
    Terms clean = Terms.NONE.plus(Input.of("t", "roma\tplace\noggi\ttime\n"));
    assertThat(Terms.NONE.plus(Input.of("t", "\uFEFF# mine\r\n\"Roma\";Place\r\n;\r\n oggi, time")))
        .isEqualTo(clean);
    assertThatThrownBy(() -> Terms.NONE.plus(Input.of("t", "roma place\nNew York place\n")))
        .isInstanceOf(DataException.class)
        .hasMessageContainingAll("t:2:", "one word", "'New York place'");
  }

  @Test
  void moreIterationsFitMaxEntBetter() {
    Parser prior = untrained(LinearClassifier.Family.MAXENT, PLAIN);
    Training brief = DESR.with(Settings.DEFAULT.with(Version.ITERATIONS, 1));
    assertThat(las(prior.adapt(TRAIN, List.of(), brief), TRAIN))
        .isLessThan(las(prior.adapt(TRAIN, List.of(), DESR), TRAIN) - 3);
  }

  @Test
  void theProfileHasTheVersionsOfTable2UnlessToldOtherwise() {
    List<Sentence> data = TRAIN.subList(0, 2);
    Map<String, String> all = Desr.train(data, List.of(), DESR).describe();
    assertThat(all.get("member 1 classifier")).contains("2: punctuation, verbs, 60 iterations");
    assertThat(all.get("member 2 classifier")).contains("6: entities, verbs, 60 iterations");
    assertThat(all.get("member 3 classifier")).contains("8: punctuation, entities, 50 iterations");
    Settings changed = Settings.DEFAULT.with(Desr.VERSION, 8).with(Version.PUNCTUATION, 0);
    assertThat(Desr.train(data, List.of(), DESR.with(changed)).describe().get("classifier"))
        .contains("8: entities, 50 iterations");
    assertThatThrownBy(() -> Desr.train(data, List.of(), DESR.with(changed.with(Desr.VERSION, 3))))
        .isInstanceOf(UsageException.class);
  }

  @Test
  void aVersionAloneIsTheSameAsAmongTheThree() {
    List<Sentence> data = TRAIN.subList(0, 5);
    SectionWriter among = new SectionWriter();
    SectionWriter alone = new SectionWriter();
    ((CombinedParser) Desr.train(data, List.of(), DESR)).members().get(1).write(among);
    Desr.train(data, List.of(), DESR.with(Settings.DEFAULT.with(Desr.VERSION, 6))).write(alone);
    assertThat(alone.toBytes()).isEqualTo(among.toBytes());
  }

  @Test
  void aVersionAloneStillReadsBackwardsInAPipeline() {
    Training alone = DESR.with(Settings.DEFAULT.with(Desr.VERSION, 2));
    Model model = Learning.train(TRAIN, List.of(), Set.of(StageKind.PARSE), alone);
    List<Sentence> parsed = new Pipeline(model, model.stages(), Request.DEFAULT, 1).annotate(TEST);
    assertThat(AttachmentScores.of(TEST, parsed).las()).isGreaterThan(95);
  }

  @Test
  void aModelOfEndlessWrappersIsRefused() {
    SectionWriter out = new SectionWriter();
    IntStream.range(0, 100_000).forEach(i -> out.writeString(ReversedParser.KIND));
    assertThatThrownBy(() -> read(out))
        .isInstanceOf(ModelException.class)
        .hasMessageContaining("too many parsers");
  }
}
