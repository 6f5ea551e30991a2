package dev.graft.adapt;

import dev.graft.pipeline.Model;
import dev.graft.pipeline.PipelineTrainer;
import dev.graft.pipeline.PipelineTrainer.Data;
import dev.graft.pipeline.Provenance;
import dev.graft.pipeline.StageKind;
import dev.graft.stage.Training;
import dev.graft.text.Sentence;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;

/** Adapts a whole model to a target domain. */
public final class Adapter {
  /**
   * The prior mixes in as many source sentences as there are target ones, but no fewer than this.
   */
  private static final int MIN_MIXED = 1000;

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
    List<Sentence> source = source(method, data, training);
    Model adapted =
        method == Method.SOURCE_ONLY
            ? prior
            : PipelineTrainer.fit(
                prior,
                new Data(data.data(), source, data.dev()),
                chosen,
                (kind, part, run) -> method.fit(kind, prior.stage(kind), part, run),
                training);
    return adapted.after(
        Provenance.of("adapt", chosen, training)
            .with("method", method.toString())
            .with("parent", prior.hash())
            .withData("data", data.data())
            .withData("source", source)
            .withData("dev", data.dev()));
  }

  private static Set<StageKind> choose(
      Model prior, Method method, Data data, Set<StageKind> asked, Training training) {
    asked.forEach(prior::stage);
    Set<StageKind> chosen =
        EnumSet.copyOf(PipelineTrainer.choose(asked, prior.stages(), data.data()));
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
    if (method != Method.PRIOR) {
      training.progress().note("the method " + method + " does not use the source data");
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
