package dev.graft.adapt;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graft.Toy;
import dev.graft.ToyModels;
import dev.graft.eval.AttachmentScores;
import dev.graft.format.Corpus;
import dev.graft.format.Format;
import dev.graft.job.Adapting;
import dev.graft.learn.Progress;
import dev.graft.parse.Parser;
import dev.graft.pipeline.Model;
import dev.graft.pipeline.Pipeline;
import dev.graft.pipeline.StageKind;
import dev.graft.srl.ToyCorpus;
import dev.graft.stage.Dataset;
import dev.graft.stage.Method;
import dev.graft.stage.Request;
import dev.graft.text.Column;
import dev.graft.text.Sentence;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.junit.jupiter.api.Test;

class GatedTest {
  private static final List<Sentence> SOURCE = Toy.treebank(40, 2, "obj");

  private static List<Sentence> domain(String name, int seed) {
    return ToyModels.renamed(Toy.treebank(300, seed, name), name);
  }

  /** A domain that has the source's short words. */
  private static List<Sentence> bio(int seed) {
    List<Sentence> sentences = new ArrayList<>();
    for (Sentence sentence : Toy.treebank(60, seed, "bio")) {
      String[] forms = sentence.column(Column.FORM);
      Arrays.setAll(forms, i -> forms[i].length() > 3 ? "bio" + forms[i] : forms[i]);
      sentences.add(sentence.toBuilder().column(Column.FORM, forms).build());
    }
    return sentences;
  }

  private static Model adapt(Model prior, Method method, List<Sentence> data) {
    return new Adapting(prior, method, Dataset.of(data), Set.of(), ToyModels.QUICK).run();
  }

  private static List<Sentence> annotate(Model model, List<Sentence> sentences) {
    return new Pipeline(model, model.stages(), Request.DEFAULT, 2).annotate(sentences);
  }

  private static double las(Model model, List<Sentence> gold) {
    return AttachmentScores.of(gold, annotate(model, gold)).las();
  }

  @Test
  void learnsTheTargetAndLeavesTheSourceAsItWas() throws IOException {
    byte[] file = adapt(ToyModels.PARSER, Method.GATED, domain("law", 3)).toBytes();
    Model gated = Model.read("model", new ByteArrayInputStream(file));
    assertThat(gated.toBytes()).isEqualTo(file);
    assertThat(las(gated, domain("law", 4)))
        .isGreaterThan(las(ToyModels.PARSER, domain("law", 4)) + 5);
    assertThat(Corpus.toString(annotate(gated, SOURCE), Format.CONLLU))
        .isEqualTo(Corpus.toString(annotate(ToyModels.PARSER, SOURCE), Format.CONLLU));
    assertThat(new String(file, StandardCharsets.ISO_8859_1)).doesNotContain("lawlamp");
  }

  @Test
  void anotherSchemeIsNeverMixedWithTheSources() {
    List<Sentence> target = new ArrayList<>();
    for (Sentence sentence : domain("law", 3)) {
      String[] relations = sentence.column(Column.DEPREL);
      Arrays.setAll(relations, i -> relations[i].toUpperCase(Locale.ROOT));
      target.add(sentence.toBuilder().column(Column.DEPREL, relations).build());
    }
    Model adapted = adapt(ToyModels.PARSER, Method.GATED, target);
    assertThat(((Parser) adapted.stage(StageKind.PARSE)).relations())
        .allMatch(name -> name.matches("[A-Z]+"));
    assertThat(Corpus.toString(annotate(adapted, SOURCE), Format.CONLLU))
        .contains("\tROOT\t")
        .doesNotContain("\troot\t");
  }

  @Test
  void norAreTheUsersOwnRoles() {
    List<Sentence> target =
        ToyModels.renamed(ToyCorpus.generate(30, ToyCorpus.VERBS, "01", "doer", "victim"), "law");
    Model adapted = adapt(ToyModels.PIPELINE, Method.GATED, target);
    assertThat(Corpus.toString(annotate(adapted, ToyCorpus.source(20)), Format.CONLLU))
        .contains("doer", "victim")
        .doesNotContain("ARG0", "ARG1");
  }

  @Test
  void thePurePriorHasNoGateAndForgets() {
    Model pure = adapt(ToyModels.PARSER, Method.PRIOR, domain("law", 3));
    assertThat(pure.domains()).isEqualTo(1);
    assertThat(las(pure, SOURCE)).isLessThan(las(ToyModels.PARSER, SOURCE));
  }

  @Test
  void aTargetThatLooksLikeTheSourceTakesAllText() {
    Model gated = adapt(ToyModels.PARSER, Method.GATED, Toy.treebank(60, 5, "theme"));
    assertThat(SOURCE).allMatch(sentence -> gated.router().domainOf(sentence) == 1);
  }

  @Test
  void furtherRoundsContinueTheirDomainAndANewOneIsAdded() {
    Model model = adapt(ToyModels.PARSER, Method.GATED, domain("law", 3));
    model = adapt(model, Method.GATED, bio(3));
    double bio = las(model, bio(4));
    model = adapt(model, Method.GATED, domain("law", 5));
    assertThat(model.domains()).isEqualTo(3);
    assertThat(las(model, bio(4))).isEqualTo(bio);
    assertThat(model.router().domainOf(domain("law", 4).get(0))).isEqualTo(2);
    assertThat(model.domain(0).stage(StageKind.PARSE))
        .isSameAs(ToyModels.PARSER.stage(StageKind.PARSE));
  }

  @Test
  void everyStageKeepsItsSource() {
    List<Sentence> target =
        ToyModels.renamed(ToyCorpus.generate(400, ToyCorpus.VERBS, "02", "ARG1", "ARG2"), "law");
    Model gated = adapt(ToyModels.PIPELINE, Method.GATED, target);
    for (StageKind kind : StageKind.values()) {
      assertThat(gated.domain(0).stage(kind)).isSameAs(ToyModels.PIPELINE.stage(kind));
      assertThat(gated.stage(kind)).isNotSameAs(ToyModels.PIPELINE.stage(kind));
    }
    List<Sentence> mixed =
        annotate(gated, List.of(target.get(0), ToyCorpus.source(1).get(0), target.get(5)));
    assertThat(mixed)
        .extracting(sentence -> sentence.propositions().get(0).roleset())
        .containsExactly("chase.02", "chase.01", "chase.02");
  }

  @Test
  void thePurePriorKeepsTheOtherDomains() {
    Model both =
        adapt(adapt(ToyModels.PARSER, Method.GATED, domain("law", 3)), Method.GATED, bio(3));
    Model again = adapt(both, Method.PRIOR, domain("law", 5));
    assertThat(again.domains()).isEqualTo(3);
    assertThat(again.domain(1).stage(StageKind.PARSE)).isSameAs(both.stage(StageKind.PARSE));
    assertThat(again.domain(0).stage(StageKind.PARSE))
        .isSameAs(ToyModels.PARSER.stage(StageKind.PARSE));
  }

  private static String report(Dataset data) {
    List<String> notes = new ArrayList<>();
    Progress progress =
        new Progress() {
          @Override
          public void note(String message) {
            notes.add(message);
          }
        };
    Adapting job =
        new Adapting(
            ToyModels.PARSER, Method.GATED, data, Set.of(), ToyModels.QUICK.with(progress));
    job.report(job.run());
    return String.join("\n", notes);
  }

  @Test
  void aGainIsMeasuredOnSentencesThatTheTrialNeverSawAndHasItsInterval() {
    assertThat(report(Dataset.of(domain("law", 3))))
        .containsPattern("on [56]\\d sentences held out of a trial run on 2[345]\\d others")
        .containsPattern("LAS .* \\(\\+[\\d.]+, 95% interval \\+[\\d.]+ to \\+[\\d.]+\\)");
  }

  @Test
  void aFewSentencesOrTheLearntOnesGiveNoFigure() {
    List<Sentence> few = domain("law", 3).subList(0, 20);
    assertThat(report(Dataset.of(few))).contains("too few").doesNotContain("->");
    assertThat(report(new Dataset(few, List.of(), few)))
        .contains("left out 20 of 20")
        .doesNotContain("->");
    assertThat(report(new Dataset(few, List.of(), bio(3).subList(0, 4))))
        .contains("too little data")
        .doesNotContain("->");
  }
}
