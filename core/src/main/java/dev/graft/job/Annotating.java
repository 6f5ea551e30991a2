package dev.graft.job;

import dev.graft.format.Losses;
import dev.graft.format.SentenceWriter;
import dev.graft.learn.Progress;
import dev.graft.pipeline.Model;
import dev.graft.pipeline.Pipeline;
import dev.graft.pipeline.StageKind;
import dev.graft.stage.Request;
import dev.graft.text.Sentence;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Runs a model as {@code graft annotate} does. */
public final class Annotating {
  private final Request request;
  private final Pipeline pipeline;
  private volatile boolean sawPredicate;

  /** One run of these stages, or of all the model's if none is named. */
  public Annotating(Model model, Set<StageKind> stages, Request request, int threads) {
    this.request = request;
    pipeline = new Pipeline(model, stages.isEmpty() ? model.stages() : stages, request, threads);
  }

  /** The stages of these names. */
  public static Set<StageKind> stages(Collection<String> names) {
    Set<StageKind> stages = EnumSet.noneOf(StageKind.class);
    names.forEach(name -> stages.add(StageKind.named(name.strip())));
    return stages;
  }

  public Pipeline pipeline() {
    return pipeline;
  }

  /** Annotates the input, commits the writer, and notes what its format could not hold. */
  public void write(Feed input, SentenceWriter writer, Progress progress) {
    Losses losses = new Losses(writer.format());
    boolean lossy = !writer.format().isComplete();
    input.stream(
        pipeline,
        batch -> {
          checkPredicates(batch);
          List<Sentence> annotated = pipeline.annotateBatch(batch);
          return new Result(annotated, writer.render(annotated));
        },
        result -> {
          if (lossy) {
            result.sentences.forEach(losses::add);
          }
          writer.write(result.rendered);
        });
    writer.commit();
    Optional.ofNullable(losses.message()).ifPresent(progress::note);
    if (request.givenPredicates() && !sawPredicate) {
      progress.note("--given-predicates: the input marks no predicates, so no roles were labelled");
    }
  }

  private void checkPredicates(List<Sentence> batch) {
    if (request.givenPredicates()
        && batch.stream().anyMatch(sentence -> !sentence.propositions().isEmpty())) {
      sawPredicate = true;
    }
  }

  private record Result(List<Sentence> sentences, SentenceWriter.Batch rendered) {}
}
