package dev.graft.adapt;

import dev.graft.parse.Parser;
import dev.graft.pipeline.Model;
import dev.graft.pipeline.Pipeline;
import dev.graft.pipeline.PipelineTrainer;
import dev.graft.pipeline.PipelineTrainer.Data;
import dev.graft.pipeline.Provenance;
import dev.graft.pipeline.StageKind;
import dev.graft.pipeline.Unchecked;
import dev.graft.stage.Request;
import dev.graft.stage.Training;
import dev.graft.text.Column;
import dev.graft.text.Sentence;
import dev.graft.text.Trees;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;

/** Adapts a whole model to a target domain. */
public final class Adapter {
  /**
   * The prior mixes in as many source sentences as there are target ones, but no fewer than this.
   */
  private static final int MIN_MIXED = 1000;

  /** Another scheme has this many new relations, not counting subtypes, on this share of arcs. */
  private static final int SCHEME_RELATIONS = 2;

  private static final double SCHEME_SHARE = 0.1;

  private Adapter() {}

  /**
   * A new model; the prior stays unchanged.
   *
   * @param data the target's sentences, with the source domain's and held-out ones if there are any
   * @param stages those to adapt; if empty, all that the data has labels for and the method serves
   */
  public static Model adapt(
      Model prior, Method method, Data data, Set<StageKind> stages, Training training) {
    Set<StageKind> chosen = choose(prior, method, data, stages, training);
    return adapt(Prior.of(prior, data.data()), method, data, chosen, training);
  }

  /**
   * The same for the stages that {@link #choose} gave, from a prior that may have read raw text.
   */
  public static Model adapt(
      Prior prior, Method method, Data data, Set<StageKind> chosen, Training training) {
    if (!data.source().isEmpty() && !method.needsSource() && !method.usesPrior()) {
      training.progress().note("the method " + method + " does not use the source data");
    }
    Model adapted = fit(prior, method, data, chosen, training);
    return adapted.after(
        Provenance.of("adapt", chosen, training)
            .with("method", method.toString())
            .with("parent", prior.model().hash())
            .withData("data", data.data())
            .withData("source", source(method, data, training))
            .withData("dev", data.dev()));
  }

  /** Adapts stages that the data has labels for, and leaves the ancestry as it is. */
  public static Model fit(
      Prior prior, Method method, Data data, Set<StageKind> stages, Training training) {
    if (method == Method.SOURCE_ONLY) {
      return prior.model();
    }
    Model start = prior.start();
    Model adapted =
        PipelineTrainer.fit(
            start,
            new Data(parsed(start, data.data()), source(method, data, training), data.dev()),
            stages,
            (kind, part, run) -> method.fit(kind, start.stage(kind), part, run),
            training);
    boolean gated = method == Method.GATED && start.sourceWords().total() > 0;
    if (gated && stages.contains(StageKind.PARSE) && isAnotherScheme(start, data.data())) {
      // A gate would give some sentences of one output the source's relations.
      training
          .progress()
          .note("the data has another annotation scheme, so the model uses that one for all text");
      gated = false;
    }
    return gated
        ? prior.model().withAdapted(prior.domain(), adapted, data.data())
        : adapted.trainedOn(data.data());
  }

  private static boolean isAnotherScheme(Model model, List<Sentence> data) {
    Set<String> known = new HashSet<>();
    ((Parser) model.stage(StageKind.PARSE))
        .relations()
        .forEach(relation -> known.add(Trees.baseRelation(relation)));
    List<String> relations =
        data.stream()
            .flatMap(sentence -> Arrays.stream(sentence.column(Column.DEPREL)))
            .filter(relation -> !relation.equals(Sentence.BLANK))
            .map(Trees::baseRelation)
            .toList();
    List<String> unknown =
        relations.stream().filter(relation -> !known.contains(relation)).toList();
    return unknown.size() >= SCHEME_SHARE * relations.size()
        && Set.copyOf(unknown).size() >= SCHEME_RELATIONS;
  }

  /** Roles need a tree, so a sentence with roles alone gets the model's, marked as unchecked. */
  private static List<Sentence> parsed(Model model, List<Sentence> data) {
    if (!model.stages().contains(StageKind.PARSE)) {
      return data;
    }
    Pipeline parser = new Pipeline(model, Set.of(StageKind.PARSE), Request.DEFAULT, 1);
    return data.stream()
        .map(
            sentence ->
                sentence.propositions().isEmpty() || StageKind.PARSE.learner().hasLabels(sentence)
                    ? sentence
                    : parser
                        .annotateBatch(
                            List.of(Unchecked.mark(sentence, Unchecked.stages(sentence))))
                        .get(0))
        .toList();
  }

  /** The stages that {@link #adapt} adapts. */
  public static Set<StageKind> choose(
      Model prior, Method method, Data data, Set<StageKind> asked, Training training) {
    asked.forEach(prior::only);
    Set<StageKind> chosen =
        EnumSet.copyOf(PipelineTrainer.choose(asked, prior.stages(), parsed(prior, data.data())));
    if (asked.isEmpty() && chosen.stream().anyMatch(method::appliesTo)) {
      for (StageKind kind : List.copyOf(chosen)) {
        if (!method.appliesTo(kind)) {
          chosen.remove(kind);
          training
              .progress()
              .note(kind + ": left as it is, since " + method + " applies only to srl");
        }
      }
    }
    chosen.forEach(kind -> method.check(kind, data.source()));
    return chosen;
  }

  /** The source sentences that a method uses. */
  private static List<Sentence> source(Method method, Data data, Training training) {
    List<Sentence> all = data.source();
    if (all.isEmpty() || method.needsSource()) {
      return all;
    }
    if (!method.usesPrior()) {
      return List.of();
    }
    int size = Math.min(all.size(), Math.max(MIN_MIXED, data.data().size()));
    return new Random(training.seed())
        .ints(0, all.size())
        .distinct()
        .limit(size)
        .sorted()
        .mapToObj(all::get)
        .toList();
  }
}
