package dev.graft.adapt;

import dev.graft.eval.AttachmentScores;
import dev.graft.eval.Counts;
import dev.graft.eval.Evaluation;
import dev.graft.eval.Measure;
import dev.graft.eval.Scorer;
import dev.graft.eval.SemanticScores;
import dev.graft.learn.Progress;
import dev.graft.pipeline.Model;
import dev.graft.pipeline.Pipeline;
import dev.graft.pipeline.PipelineTrainer;
import dev.graft.pipeline.StageKind;
import dev.graft.srl.SrlLearner;
import dev.graft.stage.Request;
import dev.graft.stage.Training;
import dev.graft.text.Column;
import dev.graft.text.Paragraph;
import dev.graft.text.Proposition;
import dev.graft.text.Sentence;
import dev.graft.text.Surface;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;

/** A score on held-out target sentences, before and after adaptation. */
public record Gain(String measure, double before, double after) {
  /** The most words that an estimate learns from, which bounds the time that it adds. */
  private static final int MAX_WORDS = 10_000;

  private static final int HELD_OUT_EVERY = 5;

  /**
   * Gains and what they were measured on.
   *
   * @param learnt the sentences that the scored model learnt from
   */
  public record Report(List<Gain> gains, int learnt, int heldOut) {}

  /**
   * Scores two models on sentences that neither learnt from, given their words and predicates: one
   * measure for each of the stages that they have labels for.
   */
  public static List<Gain> of(
      Model before, Model after, Set<StageKind> stages, List<Sentence> heldOut, int threads) {
    List<Gain> gains = new ArrayList<>();
    for (StageKind kind : stages) {
      List<Sentence> gold = PipelineTrainer.labelled(kind, heldOut);
      Counts old = counts(before, kind, gold, threads);
      if (old.gold() > 0) {
        gains.add(new Gain(name(kind), old.f1(), counts(after, kind, gold, threads).f1()));
      }
    }
    return gains;
  }

  /**
   * Where there is no dev set: holds out a fifth of the different sentences from a trial
   * adaptation, so that the real one can learn from all. Too few sentences give no gains. The trial
   * is not cross-validated, which would take several times as long as the real run.
   */
  public static Report estimate(
      Prior prior,
      Method method,
      PipelineTrainer.Data data,
      Set<StageKind> stages,
      Training training) {
    List<Sentence> shuffled = new ArrayList<>(data.data());
    Collections.shuffle(shuffled, new Random(training.seed()));
    List<Sentence> learnt = new ArrayList<>();
    List<Sentence> heldOut = new ArrayList<>();
    Map<String, Integer> numbers = new HashMap<>();
    for (int i = 0, words = 0; i < shuffled.size() && words < MAX_WORDS; i++) {
      Sentence sentence = shuffled.get(i);
      int next = numbers.size() + 1;
      if (numbers.computeIfAbsent(sentence.text(), text -> next) % HELD_OUT_EVERY == 0) {
        heldOut.add(sentence);
      } else {
        learnt.add(sentence);
        words += sentence.size();
      }
    }
    Set<StageKind> taught = EnumSet.noneOf(StageKind.class);
    stages.stream()
        .filter(kind -> !PipelineTrainer.labelled(kind, learnt).isEmpty())
        .forEach(taught::add);
    if (heldOut.isEmpty() || taught.isEmpty()) {
      return new Report(List.of(), learnt.size(), heldOut.size());
    }
    Model trial =
        Adapter.fit(
            prior,
            method,
            new PipelineTrainer.Data(learnt, data.source(), List.of()),
            taught,
            training.with(Progress.NONE).with(training.settings().with(SrlLearner.FOLDS, 1)));
    return new Report(
        of(prior.model(), trial, taught, heldOut, training.threads()),
        learnt.size(),
        heldOut.size());
  }

  private static String name(StageKind kind) {
    return switch (kind) {
      case TOKENIZE -> "words F1";
      case TAG -> "tag accuracy";
      case PARSE -> "LAS";
      case SRL -> "labelled F1";
    };
  }

  private static Counts counts(Model model, StageKind kind, List<Sentence> gold, int threads) {
    Set<StageKind> upTo = EnumSet.range(StageKind.TOKENIZE, kind);
    upTo.retainAll(model.stages());
    Pipeline pipeline = new Pipeline(model, upTo, new Request(false, true, false), threads);
    List<Sentence> system = kind == StageKind.TOKENIZE ? gold : pipeline.annotate(gold);
    Counts sum = Counts.ZERO;
    for (int i = 0; i < gold.size(); i++) {
      Sentence truth = gold.get(i);
      sum =
          sum.plus(
              switch (kind) {
                case TOKENIZE -> words(truth, pipeline);
                case TAG -> tags(truth, system.get(i));
                case PARSE -> arcs(truth, system.get(i));
                case SRL ->
                    SemanticScores.of(
                            known(truth, truth), known(system.get(i), truth), Scorer.CONLL_2009)
                        .labelled();
              });
    }
    return sum;
  }

  private static Counts words(Sentence gold, Pipeline pipeline) {
    Paragraph text = Paragraph.of(new Surface(gold).text(), Paragraph.Kind.SENTENCE);
    return Evaluation.of(List.of(gold), pipeline.tokenize(text)).counts(Measure.WORDS);
  }

  private static Counts tags(Sentence gold, Sentence system) {
    Column column = gold.has(Column.UPOS) ? Column.UPOS : Column.XPOS;
    int known = 0;
    int right = 0;
    for (int id = 1; id <= gold.size(); id++) {
      if (gold.has(column, id)) {
        known++;
        right += gold.get(column, id).equals(system.get(column, id)) ? 1 : 0;
      }
    }
    return new Counts(right, known, known);
  }

  private static Counts arcs(Sentence gold, Sentence system) {
    AttachmentScores scores = AttachmentScores.of(gold, system, Scorer.CONLL_2018);
    return new Counts(scores.both(), scores.words(), scores.words());
  }

  /** The sentence with only the rolesets and roles that the gold one has decided. */
  private static Sentence known(Sentence sentence, Sentence gold) {
    List<Proposition> known = new ArrayList<>();
    for (int i = 0; i < gold.propositions().size(); i++) {
      Proposition truth = gold.propositions().get(i);
      Proposition own = sentence.propositions().get(i);
      List<Proposition.Argument> arguments = new ArrayList<>(own.arguments());
      for (Proposition.Argument open : truth.arguments()) {
        if (open.role().equals(Proposition.UNKNOWN)) {
          arguments.removeIf(argument -> argument.word() == open.word());
        }
      }
      if (!truth.roleset().equals(Proposition.UNKNOWN)) {
        known.add(new Proposition(own.predicate(), own.roleset(), arguments));
      }
    }
    return sentence.toBuilder().propositions(known).build();
  }
}
