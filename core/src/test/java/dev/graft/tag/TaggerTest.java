package dev.graft.tag;

import static dev.graft.text.Column.FEATS;
import static dev.graft.text.Column.LEMMA;
import static dev.graft.text.Column.UPOS;
import static dev.graft.text.Column.XPOS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.graft.learn.Progress;
import dev.graft.stage.Request;
import dev.graft.stage.Training;
import dev.graft.store.Section;
import dev.graft.store.SectionWriter;
import dev.graft.text.Column;
import dev.graft.text.Sentence;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** On a made-up language whose stems are random, so that test sentences are full of new words. */
class TaggerTest {
  private static final List<Column> COLUMNS = List.of(UPOS, XPOS, FEATS, LEMMA);
  private static final TaggerLearner LEARNER = new TaggerLearner();
  private static final List<Sentence> TRAIN = corpus(200, 1);
  private static final List<Sentence> TARGET = corpus(40, 2);
  private static final List<Sentence> TEST = corpus(30, 3);
  private static final Tagger TAGGER = train(TRAIN);

  /** As in "The blokas gefrimt the can" and "Zed can frim the bloka". */
  private static List<Sentence> corpus(int size, long seed) {
    Random random = new Random(seed);
    List<Sentence> sentences = new ArrayList<>();
    while (sentences.size() < size) {
      String noun = stem(random) + "a";
      String verb = stem(random) + "m";
      String name = "Z" + stem(random);
      String subject =
          random.nextBoolean()
              ? "The/DET/DT/_/the %ss/NOUN/NNS/Number=Plur/%1$s".formatted(noun)
              : "%s/PROPN/NNP/Number=Sing/%1$s".formatted(name);
      String predicate =
          random.nextBoolean()
              ? "ge%st/VERB/VBD/Mood=Ind|Tense=Past/%1$sen".formatted(verb)
              : "can/AUX/MD/_/can %s/VERB/VB/VerbForm=Inf/%1$sen".formatted(verb);
      String object = random.nextBoolean() ? "can" : stem(random) + "a";
      sentences.add(
          parse(
              "%s %s the/DET/DT/_/the %s/NOUN/NN/Number=Sing/%3$s"
                  .formatted(subject, predicate, object)));
    }
    return sentences;
  }

  private static String stem(Random random) {
    return random
        .ints(5, 'h', 'r')
        .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
        .toString();
  }

  private static Sentence parse(String text) {
    List<String[]> words = Arrays.stream(text.split(" ")).map(word -> word.split("/")).toList();
    Sentence.Builder builder = Sentence.of(field(words, 0));
    for (int k = 0; k < COLUMNS.size(); k++) {
      builder.column(COLUMNS.get(k), field(words, k + 1));
    }
    return builder.build();
  }

  private static String[] field(List<String[]> words, int k) {
    return words.stream().map(word -> k < word.length ? word[k] : "_").toArray(String[]::new);
  }

  private static List<Sentence> change(
      List<Sentence> data, Column column, UnaryOperator<String> how) {
    return data.stream()
        .map(
            sentence -> {
              String[] values =
                  Arrays.stream(sentence.column(column)).map(how).toArray(String[]::new);
              return sentence.toBuilder().column(column, values).build();
            })
        .toList();
  }

  private static Tagger train(List<Sentence> data) {
    return LEARNER.train(data, List.of(), Training.DEFAULT);
  }

  private static Tagger adapt(Tagger prior, List<Sentence> data) {
    return LEARNER.adapt(prior, data, List.of(), Training.DEFAULT);
  }

  private static List<List<String>> values(List<Sentence> sentences, Column column) {
    return sentences.stream().map(sentence -> List.of(sentence.column(column))).toList();
  }

  @Test
  void aGivenUposDoesNotMoveAFrequentWordToAnXposThatItNeverHad() {
    Random random = new Random(1);
    List<Sentence> data = new ArrayList<>(TRAIN);
    for (int i = 0; i < 600; i++) {
      data.add(
          parse(
              "Zed/PROPN/NNP can/AUX/MD frim/VERB/VB t%se/DET/WDT %sa/NOUN/NN"
                  .formatted(stem(random).charAt(0), stem(random))
                  .replace("the/", stem(random) + "/")));
    }
    List<Sentence> given = change(TEST, XPOS, tag -> "_");
    assertThat(values(train(data).annotate(given, new Request(true, false, false)), XPOS))
        .isEqualTo(values(TEST, XPOS));
  }

  @Test
  void aHandfulOfSentencesTeachesOnlyACorrectionThatRecurs() {
    Sentence corrected = parse("Zed/PROPN/NNP can/AUX/MD frim/VERB/VB the/DET/DT kolka/PROPN/NNP");
    Sentence again = parse("Zol/PROPN/NNP gefrimt/VERB/VBD the/DET/DT kolka/PROPN/NNP");
    assertThat(adapt(TAGGER, List.of(corrected)).classTagger).isSameAs(TAGGER.classTagger);
    assertThat(adapt(TAGGER, List.of(corrected, again)).classTagger)
        .isNotSameAs(TAGGER.classTagger);
  }

  @ParameterizedTest
  @EnumSource(names = {"XPOS", "FEATS"})
  void aHandfulOfSentencesTeachesANewLabelOfAColumnBesideTheClasses(Column column) {
    Tagger prior = adapt(TAGGER, change(TARGET, XPOS, tag -> tag.toLowerCase(Locale.ROOT)));
    List<Sentence> corrected =
        List.of(
            parse("Zed/PROPN/nnp/Number=Sing can/AUX/modal/Mood=Pot frim/VERB/vb/VerbForm=Inf"));
    String label = corrected.get(0).get(column, 2);
    assertThat(prior.values(column)).doesNotContain(label);
    assertThat(adapt(prior, corrected).values(column)).contains(label);
  }

  @Test
  void aHandfulOfSentencesTeachesNoOtherWordAlongWithOneThatRecurs() {
    Sentence once = parse("Zol/PROPN/NNP gefrimt/VERB/VBD the/DET/DT kolka/PROPN/NNP");
    Sentence odd = parse("Zed/PROPN/NNP can/AUX/MD the/NOUN/NN kolka/PROPN/NNP");
    assertThat(values(FewTags.lessons(TAGGER, List.of(once, odd)), UPOS))
        .containsOnly(List.of("_", "_", "_", "PROPN"));
  }

  private static void assertPredicts(Tagger tagger, List<Sentence> gold) {
    List<Sentence> bare =
        gold.stream().map(each -> Sentence.of(each.column(Column.FORM)).build()).toList();
    List<Sentence> tagged = tagger.annotate(bare, Request.DEFAULT);
    for (Column column : COLUMNS) {
      assertThat(values(tagged, column)).as(column.name()).isEqualTo(values(gold, column));
    }
  }

  private static byte[] bytes(Tagger tagger) {
    SectionWriter out = new SectionWriter();
    tagger.write(out);
    return out.toBytes();
  }

  private static Tagger reload(Tagger tagger) {
    return LEARNER.read(new Section(5, ByteBuffer.wrap(bytes(tagger))).open("m"));
  }

  @Test
  void tagsAndLemmatizesUnknownAndAmbiguousWords() {
    assertPredicts(TAGGER, TEST);
  }

  @Test
  void survivesSavingAndIsReproducible() {
    assertPredicts(reload(TAGGER), TEST);
    assertThat(bytes(reload(TAGGER))).isEqualTo(bytes(TAGGER)).isEqualTo(bytes(train(TRAIN)));
  }

  @ParameterizedTest
  @EnumSource(names = {"UPOS", "XPOS", "FEATS", "LEMMA"})
  void aColumnThatTheDataLacksIsLeftAloneUntilAdaptationBringsIt(Column column) {
    Tagger tagger = reload(train(change(TRAIN, column, value -> "_")));
    List<Sentence> marked = change(TEST, column, value -> "mine");
    assertThat(values(tagger.annotate(marked, Request.DEFAULT), column))
        .isEqualTo(values(marked, column));
    assertPredicts(tagger, change(TEST, column, value -> "_"));
    assertPredicts(reload(adapt(tagger, corpus(100, 4))), TEST);
  }

  @ParameterizedTest
  @EnumSource(names = {"UPOS", "XPOS", "FEATS", "LEMMA"})
  void adaptingWithoutAColumnDoesNotDamageIt(Column column) {
    assertPredicts(adapt(TAGGER, change(TARGET, column, value -> "_")), TEST);
  }

  @Test
  void adaptsToAnotherTagSetAndBack() {
    UnaryOperator<String> other = tag -> tag.toLowerCase(Locale.ROOT);
    Tagger adapted = reload(adapt(TAGGER, change(TARGET, XPOS, other)));
    assertPredicts(adapted, change(TEST, XPOS, other));
    assertPredicts(adapt(adapted, TARGET), TEST);
  }

  @Test
  void adaptsToANewLabelWithoutXposAndLeavesThePriorAlone() {
    byte[] before = bytes(TAGGER);
    UnaryOperator<String> scheme = tag -> tag.equals("AUX") ? "MODAL" : tag;
    Tagger adapted = adapt(TAGGER, change(change(TARGET, UPOS, scheme), XPOS, tag -> "_"));
    assertPredicts(adapted, change(TEST, UPOS, scheme));
    assertThat(bytes(TAGGER)).isEqualTo(before);
  }

  @Test
  void oneCorrectedLemmaIsLearnt() {
    List<Sentence> corrected = List.of(parse("The/DET/DT/_/THAT can/NOUN/NN/Number=Sing/tin"));
    assertThat(values(adapt(TAGGER, corrected).annotate(corrected, Request.DEFAULT), LEMMA))
        .containsExactly(List.of("THAT", "tin"));
  }

  @Test
  void blankTagsAreNeverLearnt() {
    Random random = new Random(1);
    List<Sentence> partial = TRAIN;
    for (Column column : List.of(UPOS, XPOS, LEMMA)) {
      partial = change(partial, column, value -> random.nextInt(3) == 0 ? "_" : value);
    }
    for (Sentence sentence : train(partial).annotate(TEST, Request.DEFAULT)) {
      for (Column column : List.of(UPOS, XPOS, LEMMA)) {
        assertThat(sentence.column(column)).doesNotContain("_");
      }
    }
  }

  @Test
  void keptValuesStayAndGuideTheRest() {
    List<Sentence> given = List.of(parse("The/ODD hjklmas/_/_/_/mine can the can/AUX"));
    Sentence kept = TAGGER.annotate(given, new Request(true, false, false)).get(0);
    assertThat(kept.column(UPOS)).containsExactly("ODD", "NOUN", "AUX", "DET", "AUX");
    assertThat(kept.column(XPOS)).containsExactly("DT", "NNS", "MD", "DT", "MD");
    assertThat(kept.column(LEMMA)).containsExactly("the", "mine", "can", "the", "can");
  }

  @Test
  void oddFormsAreOrdinaryWords() {
    Sentence odd =
        Sentence.of("_", "#", "10 000", "😀😁", "İ", "n’t")
            .column(UPOS, "SYM", "SYM", "NUM", "SYM", "X", "PART")
            .column(LEMMA, "_", "#", "10 000", "😀😂", "i̇", "not")
            .build();
    List<Sentence> copies = IntStream.range(0, 20).mapToObj(i -> odd).toList();
    assertPredicts(reload(train(copies)), List.of(odd));
  }

  /** After "so" only the raw text tells nouns from verbs: there they follow "the" or "can". */
  @Test
  void rawTextSpeaksForWordsThatTheLabelledDataLacks() {
    Random random = new Random(1);
    List<Sentence> raw = new ArrayList<>();
    List<Sentence> labelled = new ArrayList<>();
    for (int i = 0; i < 200; i++) {
      String word = stem(random) + "x";
      boolean noun = i % 2 == 0;
      for (int use = 0; use < 4; use++) {
        raw.add(parse((noun ? "Zed gehilmt the %s" : "Zed can %s the can").formatted(word)));
      }
      labelled.add(parse("so/ADV/RB " + word + (noun ? "/NOUN/NN" : "/VERB/VB")));
    }
    List<Sentence> target = labelled.subList(0, 160);
    List<Sentence> test = labelled.subList(160, 200);
    Tagger informed = reload(adapt(TAGGER.withRawText(raw.iterator(), Progress.NONE), target));
    assertThat(values(informed.annotate(test, Request.DEFAULT), UPOS))
        .isEqualTo(values(test, UPOS));
    assertThat(values(adapt(TAGGER, target).annotate(test, Request.DEFAULT), UPOS))
        .isNotEqualTo(values(test, UPOS));
  }
}
