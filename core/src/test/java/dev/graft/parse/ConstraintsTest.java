package dev.graft.parse;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graft.Toy;
import dev.graft.learn.Settings;
import dev.graft.parse.profile.ParserLearner;
import dev.graft.stage.Profile;
import dev.graft.stage.Recipe;
import dev.graft.stage.Request;
import dev.graft.stage.Training;
import dev.graft.store.Section;
import dev.graft.text.Column;
import dev.graft.text.Projectivity;
import dev.graft.text.Sentence;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ConstraintsTest {
  private static final List<Sentence> TREEBANK = Toy.treebank(400, 1, "obj");
  private static final Constraints LEARNT = Constraints.of(TREEBANK);

  /** A subject, a verb, an object, and nothing more. */
  private static final Sentence CLAUSE =
      TREEBANK.stream().filter(each -> each.size() == 5).findFirst().orElseThrow();

  private static Sentence changed(int word, int head, String relation) {
    int[] heads = CLAUSE.heads();
    String[] relations = CLAUSE.column(Column.DEPREL);
    heads[word - 1] = head;
    relations[word - 1] = relation;
    return CLAUSE.toBuilder().tree(heads, relations).build();
  }

  private static boolean breaks(Constraints constraints, Sentence tree) {
    return !constraints.violations(tree, tree.heads(), tree.column(Column.DEPREL)).isEmpty();
  }

  @Test
  void onlyWhatATreebankShowsNeverToHappenIsBanned() {
    assertThat(Toy.treebank(400, 2, "obj")).noneMatch(each -> breaks(LEARNT, each));
    assertThat(breaks(LEARNT, changed(2, 3, "obj"))).as("two objects").isTrue();
    assertThat(breaks(LEARNT, changed(1, 4, "det"))).as("a determiner's child").isTrue();
    assertThat(breaks(LEARNT, changed(1, 5, "case"))).as("a determiner as a case").isTrue();
    assertThat(breaks(LEARNT, changed(5, 3, "new"))).as("an unknown relation").isFalse();
    assertThat(Constraints.of(TREEBANK.subList(0, 10)).isEmpty()).isTrue();
  }

  @Test
  void correctionsLiftTheBansThatTheyBreak() {
    Sentence twice = changed(2, 3, "obj");
    List<Sentence> corrected = new ArrayList<>(TREEBANK.subList(0, 20));
    corrected.add(twice);
    assertThat(breaks(LEARNT.relaxed(corrected), twice)).isFalse();
    assertThat(breaks(LEARNT.relaxed(corrected), changed(1, 4, "det"))).isTrue();
    assertThat(LEARNT.relaxed(List.of(twice, twice, twice)).isEmpty()).isTrue();
  }

  @Test
  void crossingsAreFoundInJustTheNonProjectiveTrees() {
    Random random = new Random(1);
    for (int run = 0; run < 500; run++) {
      int[] heads = Toy.randomTree(1 + random.nextInt(7), random);
      assertThat(!Constraints.isProjective(heads)).isEqualTo(Projectivity.crossingArcs(heads) > 0);
    }
  }

  /** Two subjects or objects under one word, or a child of a function word. */
  private static boolean isInvalid(Sentence tree) {
    List<String> places = new ArrayList<>();
    for (int id = 1; id <= tree.size(); id++) {
      String relation = tree.get(Column.DEPREL, id);
      if (relation.matches("nsubj|obj")) {
        places.add(relation + tree.head(id));
      }
      if (tree.head(id) > 0 && tree.get(Column.DEPREL, tree.head(id)).matches("det|case")) {
        return true;
      }
    }
    return places.stream().distinct().count() < places.size();
  }

  @ParameterizedTest
  @EnumSource(names = {"FAST", "ACCURATE"})
  void aMisledParserFollowsThemButKeepsWhatIsGiven(Profile profile) {
    Training brief =
        Training.DEFAULT
            .with(Recipe.of(profile))
            .with(
                Settings.DEFAULT
                    .with(Parser.SETTINGS.epochs(), 15)
                    .with(Parser.SETTINGS.width(), 0.5));
    // Most of its lessons call the subject an object.
    List<Sentence> lessons = new ArrayList<>();
    for (Sentence each : TREEBANK.subList(0, 100)) {
      String[] relations = each.column(Column.DEPREL);
      relations[1] = lessons.size() % 3 == 0 ? "nsubj" : "obj";
      lessons.add(each.toBuilder().column(Column.DEPREL, relations).build());
    }
    Parser free = new ParserLearner().train(lessons, List.of(), brief);
    Parser bound = Section.of(3, free.with(LEARNT)::write).decode("m", new ParserLearner()::read);
    List<Sentence> test = Toy.treebank(100, 2, "obj");
    List<Sentence> before = free.annotate(test, Request.DEFAULT);
    List<Sentence> after = bound.annotate(test, Request.DEFAULT);
    long invalid = before.stream().filter(ConstraintsTest::isInvalid).count();
    assertThat(invalid).isGreaterThan(10);
    assertThat(after.stream().filter(ConstraintsTest::isInvalid).count()).isZero();
    assertThat(after).allMatch(each -> Toy.isTree(each.heads()));
    assertThat(IntStream.range(0, test.size()).filter(i -> !breaks(LEARNT, before.get(i))))
        .allMatch(i -> Arrays.equals(before.get(i).heads(), after.get(i).heads()));

    Sentence given = changed(2, 3, "obj");
    assertThat(bound.annotate(List.of(given), new Request(true, false, false)).get(0))
        .matches(each -> Arrays.equals(each.column(Column.DEPREL), given.column(Column.DEPREL)));
  }
}
