package dev.graft.spark;

import dev.graft.job.Annotating;
import dev.graft.pipeline.StageKind;
import dev.graft.stage.Request;
import java.io.Serializable;
import java.util.Iterator;
import java.util.Set;

/** What executors are told to run. It fails on the driver if the model lacks a stage. */
record Annotation(
    SharedModel model,
    Set<StageKind> stages,
    boolean keep,
    boolean givenPredicates,
    boolean confidence)
    implements Serializable {
  Annotation {
    stages.forEach(model.get()::stage);
  }

  /** The annotated pieces of a partition's documents, in their order. */
  <D extends Document> Iterator<Piece<D>> run(Iterator<D> documents) {
    Request request = new Request(keep, givenPredicates, confidence);
    Annotating job = new Annotating(model.get(), stages, request, 1);
    boolean tokenizes =
        (stages.isEmpty() ? model.get().stages() : stages).contains(StageKind.TOKENIZE);
    return new Batcher<>(new Pieces<>(documents, tokenizes ? job.pipeline() : null), job);
  }
}
