package dev.graft.spark;

import dev.graft.job.Annotating;
import dev.graft.pipeline.StageKind;
import dev.graft.stage.Request;
import dev.graft.text.Roles.Spelling;
import dev.graft.text.Sentence;
import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What executors are told to run. It fails on the driver if the model lacks a stage. */
record Annotation(
    SharedModel model,
    Set<StageKind> stages,
    boolean keep,
    boolean givenPredicates,
    boolean confidence,
    @Nullable Spelling spelling)
    implements Serializable {
  Annotation {
    stages.forEach(model.get()::stage);
  }

  /** The annotated pieces of a partition's documents, in their order. */
  <D extends Document> Iterator<Piece<D>> run(Iterator<D> documents) {
    Annotating job = job();
    boolean tokenizes =
        (stages.isEmpty() ? model.get().stages() : stages).contains(StageKind.TOKENIZE);
    return new Batcher<>(
        new PieceReader<>(documents, tokenizes ? job.pipeline() : null),
        batch -> job.annotate(batch, spelling));
  }

  /** The same, with the one spelling of roles for an input that starts so. */
  Annotation forInput(List<Sentence> head) {
    return new Annotation(model, stages, keep, givenPredicates, confidence, job().spelling(head));
  }

  private Annotating job() {
    return new Annotating(model.get(), stages, new Request(keep, givenPredicates, confidence), 1);
  }
}
