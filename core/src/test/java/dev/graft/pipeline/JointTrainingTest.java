package dev.graft.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graft.Toy;
import dev.graft.ToyEncoder;
import dev.graft.format.Annotation;
import dev.graft.format.Corpus;
import dev.graft.format.Format;
import dev.graft.format.Input;
import dev.graft.job.Adapting;
import dev.graft.learn.Progress;
import dev.graft.learn.Settings;
import dev.graft.parse.Parser;
import dev.graft.srl.ToyRoles;
import dev.graft.stage.Dataset;
import dev.graft.stage.Method;
import dev.graft.stage.Profile;
import dev.graft.stage.Recipe;
import dev.graft.stage.Request;
import dev.graft.stage.Training;
import dev.graft.store.ModelFile;
import dev.graft.store.Section;
import dev.graft.text.Column;
import dev.graft.text.GivenSpans;
import dev.graft.text.Sentence;
import dev.graft.text.Span;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class JointTrainingTest {
  private static final Set<StageKind> STAGES = EnumSet.range(StageKind.TAG, StageKind.SRL);
  private static final Request CONFIDENT = new Request(false, false, true);
  private static final List<Sentence> GOLD = ToyRoles.treebank(20, 2);
  private static final List<Sentence> WORDS =
      GOLD.stream().map(each -> Sentence.of(each.column(Column.FORM)).build()).toList();
  private static final Model MODEL = train(1);

  private static Model train(int threads) {
    return PipelineTrainer.fit(
        Model.empty(Recipe.of(Profile.ENCODER), new ToyEncoder()),
        Method.TARGET_ONLY,
        Dataset.of(ToyRoles.treebank(60, 1)),
        STAGES,
        Training.DEFAULT
            .withThreads(threads)
            .with(Settings.DEFAULT.with(Parser.SETTINGS.width(), 0.25)));
  }

  private static List<Sentence> annotate(Model model, List<Sentence> input, Set<StageKind> stages) {
    return new Pipeline(model, stages, CONFIDENT, 1).annotate(input);
  }

  private static String text(List<Sentence> sentences) {
    return Corpus.toString(sentences, Format.CONLLU);
  }

  private static Model saved(Model model) throws IOException {
    return Model.read("m", new ByteArrayInputStream(model.toBytes()))
        .mapEncoder(named -> EncoderHandle.of(new ToyEncoder()));
  }

  private static Map<String, Section> sections(Model model) throws IOException {
    return ModelFile.read("m", new ByteArrayInputStream(model.toBytes())).sections();
  }

  @Test
  void learnsTagsTreesRolesAndSpansThatTheTreeDoesNotImply() {
    List<Sentence> found =
        Corpus.read(Input.of("out.conllu", text(annotate(MODEL, WORDS, STAGES))));
    for (int s = 0; s < GOLD.size(); s++) {
      Sentence own = found.get(s);
      assertThat(own.column(Column.UPOS)).isEqualTo(GOLD.get(s).column(Column.UPOS));
      assertThat(own.heads()).startsWith(2, 3, 0, 5, 3);
      assertThat(GivenSpans.hasAny(own)).as("taken for a person's").isFalse();
      assertThat(Span.of(own, own.propositions().get(0)))
          .containsExactly(new Span(1, 2), new Span(3, 3), new Span(5, 5));
    }
  }

  @Test
  void adaptsToOtherEdgesOfSpansAndLeavesItsOwn() throws IOException {
    List<Sentence> own = ToyRoles.treebank(40, 5);
    List<Sentence> other = new ArrayList<>();
    for (Sentence each : own) {
      String[] misc = GivenSpans.drop(each.toBuilder()).build().column(Column.MISC);
      misc[1] = GivenSpans.with(misc[1], 3, new Span(2, 2));
      other.add(each.toBuilder().column(Column.MISC, misc).build());
    }
    for (List<Sentence> data : List.of(own, other)) {
      Model adapted =
          saved(
              new Adapting(
                      MODEL,
                      Method.PRIOR,
                      Dataset.of(data),
                      Set.of(StageKind.SRL),
                      Training.DEFAULT)
                  .run());
      assertThat(annotate(adapted, WORDS, STAGES))
          .map(each -> Span.of(each, each.propositions().get(0)).get(0))
          .containsOnly(new Span(data.equals(own) ? 1 : 2, 2));
    }
    Sentence before = annotate(MODEL, WORDS, STAGES).get(0);
    assertThat(Span.of(before, before.propositions().get(0))).startsWith(new Span(1, 2));
  }

  @Test
  void aNewTreeDropsThePredictedSpans() {
    Sentence again =
        annotate(MODEL, annotate(MODEL, WORDS, STAGES), Set.of(StageKind.PARSE)).get(0);
    assertThat(Span.of(again, again.propositions().get(0)).get(2).first()).isEqualTo(4);
  }

  @Test
  void sharingAPassChangesNoResult() {
    List<Sentence> oneByOne = WORDS;
    for (StageKind kind : STAGES) {
      oneByOne = annotate(MODEL, oneByOne, Set.of(kind));
    }
    assertThat(text(annotate(MODEL, WORDS, STAGES))).isEqualTo(text(oneByOne));
  }

  @Test
  void theFileHoldsTheTrunkOnceWhateverTheThreads() throws IOException {
    Map<String, Section> sections = sections(MODEL);
    assertThat(sections.get("parse").bytes().limit())
        .isLessThan(sections.get("trunk").bytes().limit() / 2);
    assertThat(text(annotate(saved(MODEL), WORDS, STAGES)))
        .isEqualTo(text(annotate(MODEL, WORDS, STAGES)));
    assertThat(train(3).toBytes()).isEqualTo(MODEL.toBytes());
  }

  @Test
  void adaptingOneStageLeavesTheOthersAsTheyWere() throws IOException {
    List<Sentence> target = new ArrayList<>();
    for (Sentence each : Toy.treebank(60, 3, "dobj")) {
      String[] tags = each.column(Column.UPOS);
      tags[0] = "ART";
      target.add(each.toBuilder().column(Column.UPOS, tags).build());
    }
    for (StageKind kind : List.of(StageKind.TAG, StageKind.PARSE)) {
      Model start = saved(MODEL);
      Training training = Training.DEFAULT.with(Settings.DEFAULT.with(Parser.SETTINGS.step(), 1));
      Model adapted =
          saved(
              new Adapting(start, Method.PRIOR, Dataset.of(target), Set.of(kind), training).run());
      assertThat(sections(adapted).get("trunk")).isEqualTo(sections(MODEL).get("trunk"));
      for (StageKind other : STAGES) {
        String after = text(annotate(adapted, GOLD, Set.of(other)));
        assertThat(after.equals(text(annotate(MODEL, GOLD, Set.of(other)))))
            .as("%s after adapting %s", other, kind)
            .isEqualTo(other != kind);
        assertThat(text(annotate(start, GOLD, Set.of(other))))
            .isEqualTo(text(annotate(MODEL, GOLD, Set.of(other))));
      }
      assertThat(text(annotate(adapted, WORDS, Set.of(kind))))
          .contains(kind == StageKind.TAG ? "\tART\t" : "\tdobj\t");
    }
  }

  @Test
  void aVeryLongSentenceGetsOneTreeWithItsGivenArcs() {
    String[] forms =
        Toy.treebank(70, 4, "obj").stream()
            .flatMap(each -> Stream.of(each.column(Column.FORM)))
            .toArray(String[]::new);
    Sentence words = Sentence.of(forms).build();
    assertThat(forms.length).isGreaterThan(400);
    assertThat(Toy.isTree(annotate(MODEL, List.of(words), STAGES).get(0).heads())).isTrue();

    int[] given = words.heads();
    given[0] = 400;
    Sentence kept =
        new Pipeline(MODEL, STAGES, new Request(true, false, false), 1)
            .annotate(List.of(words.toBuilder().heads(given).build()))
            .get(0);
    assertThat(kept.head(1)).isEqualTo(400);
    assertThat(Toy.isTree(kept.heads())).isTrue();
  }

  @Test
  void aSpanFileGivesATreebanksArgumentsTheirSpans() {
    Sentence tree = GivenSpans.drop(GOLD.get(0).toBuilder()).comment("sent_id", "s1").build();
    int verb = tree.form(1).length() + tree.form(2).length() + 2;
    String line =
        """
        {"id":"s1","text":"%s","propositions":[{"roleset":"x.01","start":%d,"end":%d,\
        "arguments":[{"role":"A0","start":%d,"end":%d}]}]}
        """
            .formatted(tree.text(), verb, verb + 4, tree.form(1).length() + 1, verb - 1);
    Annotation both =
        new Annotation(List.of(tree), Annotation.read(Input.of("s.jsonl", line)).texts());
    List<Sentence> merged = Grounding.sentences(both, () -> null, 1, Progress.NONE);
    assertThat(merged).hasSize(1);
    assertThat(merged.get(0).propositions()).isEqualTo(tree.propositions());
    assertThat(GivenSpans.of(merged.get(0), 3, 2)).isEqualTo(new Span(2, 2));
  }
}
