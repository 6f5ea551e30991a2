package dev.graft.parse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.graft.Toy;
import dev.graft.ToyEncoder;
import dev.graft.error.DataException;
import dev.graft.eval.AttachmentScores;
import dev.graft.format.Corpus;
import dev.graft.format.Format;
import dev.graft.learn.Settings;
import dev.graft.parse.profile.ParserLearner;
import dev.graft.parse.transition.Oracle;
import dev.graft.stage.Profile;
import dev.graft.stage.Recipe;
import dev.graft.stage.Request;
import dev.graft.stage.Training;
import dev.graft.store.Section;
import dev.graft.store.SectionWriter;
import dev.graft.text.Column;
import dev.graft.text.Confidence;
import dev.graft.text.Sentence;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** What every profile promises. */
@ParameterizedClass
@EnumSource
class ParserTest {

  private static final Request CONFIDENT = new Request(false, false, true);
  private static final Request KEEP = new Request(true, false, false);
  private static final Map<Profile, Parser> TRAINED = new EnumMap<>(Profile.class);

  private final ParserLearner learner = new ParserLearner();
  private final Training training;
  private final Parser parser;
  private final List<Sentence> train;
  private final List<Sentence> test;

  ParserTest(Profile profile) {
    training =
        Training.DEFAULT
            .with(Recipe.of(profile))
            .with(Settings.DEFAULT.with(Parser.SETTINGS.epochs(), 25));
    train = input(Toy.treebank(80, 1, "obj"));
    test = input(Toy.treebank(40, 2, "obj"));
    parser = TRAINED.computeIfAbsent(profile, key -> learner.train(train, List.of(), training));
  }

  @Test
  void learnsAGrammarWithNonProjectiveArcs() {
    assertThat(test).anyMatch(s -> !Oracle.isProjective(s.heads(), s.size()));
    assertThat(las(parser, test, test)).isGreaterThan(99);
  }

  @Test
  void copesWithoutTheColumnsItTrainedOn() {
    List<Sentence> bare =
        test.stream().map(s -> Sentence.of(s.column(Column.FORM)).build()).toList();
    assertThat(las(parser, test, bare)).isGreaterThan(90);
  }

  @Test
  void aSavedParserParsesAsTheOneInMemory() {
    Parser loaded = learner.read(new Section(3, ByteBuffer.wrap(bytes(parser))).open("m"));
    assertThat(output(loaded, test)).isEqualTo(output(parser, test));
    assertThat(bytes(loaded)).isEqualTo(bytes(parser));
  }

  @Test
  void aSentenceDoesNotDependOnItsBatch() {
    StringBuilder alone = new StringBuilder();
    test.forEach(sentence -> alone.append(output(parser, List.of(sentence))));
    assertThat(alone.toString()).isEqualTo(output(parser, test));
  }

  @Test
  void threadsDoNotChangeTheWeights() {
    Settings brief = Settings.DEFAULT.with(Parser.SETTINGS.epochs(), 2);
    List<byte[]> models = new ArrayList<>();
    for (int threads : new int[] {1, 2, 8}) {
      Training run = training.withThreads(threads).with(brief);
      models.add(bytes(learner.adapt(learner.train(train, test, run), test, List.of(), run)));
    }
    assertThat(models).containsOnly(models.get(0));
  }

  @Test
  void anyInputGivesATreeWithSoundConfidence() {
    Random random = new Random(3);
    String[] words = {"the", "cat", "sees", "of", "_", "#", "a b", "😀", "?"};
    List<Sentence> noise = new ArrayList<>();
    for (int size : new int[] {1, 1, 2, 3, 4, 5, 8, 13, 40, 200, 3000}) {
      String[] forms =
          random.ints(size, 0, words.length).mapToObj(i -> words[i]).toArray(String[]::new);
      noise.add(Sentence.of(forms).heads(random.ints(size, 0, 9999).toArray()).build());
    }
    for (Sentence parsed : parser.annotate(input(noise), CONFIDENT)) {
      assertThat(Toy.isTree(parsed.heads())).isTrue();
      Confidence confidence = parsed.confidence();
      assertThat(confidence.average())
          .isBetween(confidence.lowest() - 1e-6, confidence.highest() + 1e-6);
      assertThat(Math.exp(confidence.logLikelihood()))
          .isLessThanOrEqualTo(confidence.lowest() + 1e-6);
      for (int id = 1; id <= parsed.size(); id++) {
        assertThat(parsed.get(Column.DEPREL, id).equals("root")).isEqualTo(parsed.head(id) == 0);
        assertThat(confidence.arcs()[id - 1]).isCloseTo(0.5f, within(0.5001f));
      }
    }
  }

  @Test
  void keepHonoursAnyGivenArcs() {
    Random random = new Random(4);
    for (Sentence sentence : Toy.treebank(200, 5, "obj")) {
      int[] given = Toy.randomTree(sentence.size(), random);
      String[] relations = new String[given.length];
      double share = random.nextDouble();
      Arrays.setAll(given, i -> random.nextDouble() < share ? Sentence.NO_HEAD : given[i]);
      Arrays.setAll(relations, i -> random.nextInt(4) == 0 ? "unseen" : "_");
      Sentence parsed =
          parser
              .annotate(input(List.of(sentence.toBuilder().tree(given, relations).build())), KEEP)
              .get(0);
      assertThat(Toy.isTree(parsed.heads())).isTrue();
      for (int i = 0; i < given.length; i++) {
        assertThat(given[i]).isIn(Sentence.NO_HEAD, parsed.head(i + 1));
        assertThat(parsed.get(Column.DEPREL, i + 1)).isNotEqualTo("_");
        assertThat(relations[i]).isIn("_", parsed.get(Column.DEPREL, i + 1));
      }
    }
  }

  @Test
  void keepRefusesACycle() {
    Sentence cycle = Sentence.of("a", "b", "c").heads(2, 1, Sentence.NO_HEAD).build();
    assertThatThrownBy(() -> parser.annotate(input(List.of(cycle)), KEEP))
        .isInstanceOf(DataException.class)
        .hasMessageContainingAll("cycle", "'a'", "'b'");
  }

  @Test
  void adaptationLearnsANewRelationFromPartialTreesAndLeavesThePriorAlone() {
    byte[] before = bytes(parser);
    List<Sentence> partial = new ArrayList<>();
    for (Sentence sentence : Toy.treebank(30, 6, "dobj")) {
      int[] heads = sentence.heads();
      String[] relations = sentence.column(Column.DEPREL);
      Arrays.setAll(heads, i -> relations[i].equals("dobj") ? heads[i] : Sentence.NO_HEAD);
      Arrays.setAll(relations, i -> relations[i].equals("dobj") ? "dobj" : "_");
      partial.add(sentence.toBuilder().tree(heads, relations).build());
    }
    Parser adapted = learner.adapt(parser, input(partial), List.of(), Training.DEFAULT);
    List<Sentence> target = Toy.treebank(40, 7, "dobj");
    assertThat(las(parser, target, target)).isLessThan(90);
    assertThat(las(adapted, target, target)).isGreaterThan(97);
    assertThat(adapted.relations()).contains("obj", "dobj").doesNotContain("_");
    assertThat(bytes(parser)).isEqualTo(before);
  }

  @Test
  void learnsFromNothingButPartialTrees() {
    Random random = new Random(8);
    List<Sentence> partial = new ArrayList<>();
    for (Sentence sentence : Toy.treebank(120, 9, "obj")) {
      int[] heads = sentence.heads();
      String[] relations = sentence.column(Column.DEPREL);
      Arrays.setAll(heads, i -> random.nextInt(3) == 0 ? heads[i] : Sentence.NO_HEAD);
      Arrays.setAll(relations, i -> heads[i] == Sentence.NO_HEAD ? "_" : relations[i]);
      partial.add(sentence.toBuilder().tree(heads, relations).build());
    }
    assertThat(las(learner.train(input(partial), List.of(), training), test, test))
        .isGreaterThan(90);
  }

  @Test
  void aTreebankWithSeveralRootsKeepsThem() {
    List<Sentence> forest = new ArrayList<>();
    for (Sentence sentence : train) {
      int[] heads = sentence.heads();
      heads[1] = 0;
      forest.add(sentence.toBuilder().heads(heads).build());
    }
    assertThat(las(learner.train(forest, List.of(), training), forest, forest)).isGreaterThan(95);
  }

  /** Sentences as a pipeline of the profile hands them to its parser. */
  private List<Sentence> input(List<Sentence> sentences) {
    return training.recipe().readsEncoder() ? ToyEncoder.encoded(sentences) : sentences;
  }

  private double las(Parser parser, List<Sentence> gold, List<Sentence> input) {
    return AttachmentScores.of(gold, parser.annotate(input(input), Request.DEFAULT)).las();
  }

  private static String output(Parser parser, List<Sentence> input) {
    return Corpus.toString(parser.annotate(input, CONFIDENT), Format.CONLLU);
  }

  private static byte[] bytes(Parser parser) {
    SectionWriter out = new SectionWriter();
    parser.write(out);
    return out.toBytes();
  }
}
