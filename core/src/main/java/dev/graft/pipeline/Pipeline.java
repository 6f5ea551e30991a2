package dev.graft.pipeline;

import dev.graft.learn.Workers;
import dev.graft.stage.Annotator;
import dev.graft.stage.Request;
import dev.graft.text.Sentence;
import dev.graft.tokenize.Tokenizer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs stages of a model in their order: batches in parallel, results in the input's order. */
public final class Pipeline {
  private final @Nullable Tokenizer tokenizer;
  private final List<Annotator> annotators = new ArrayList<>();
  private final Request request;
  private final int threads;

  /** The model must have these stages. */
  public Pipeline(Model model, Set<StageKind> stages, Request request, int threads) {
    tokenizer =
        stages.contains(StageKind.TOKENIZE) ? (Tokenizer) model.stage(StageKind.TOKENIZE) : null;
    this.request = request;
    this.threads = threads;
    for (StageKind kind : StageKind.values()) {
      if (stages.contains(kind) && model.stage(kind) instanceof Annotator annotator) {
        annotators.add(annotator);
      }
    }
  }

  /** Annotates sentences that are in memory. */
  public List<Sentence> annotate(List<Sentence> sentences) {
    List<Sentence> annotated = new ArrayList<>();
    Iterator<Sentence> rest = sentences.iterator();
    inOrder(
        () -> {
          List<Sentence> batch =
              Batches.take(() -> rest.hasNext() ? rest.next() : null, Sentence::size);
          return batch.isEmpty() ? null : () -> batch;
        },
        this::annotateBatch,
        annotated::addAll);
    return annotated;
  }

  /** Annotates a batch on the calling thread. */
  public List<Sentence> annotateBatch(List<Sentence> batch) {
    List<Sentence> sentences = batch;
    for (Annotator annotator : annotators) {
      sentences = annotator.annotate(sentences, request);
    }
    return sentences;
  }

  /**
   * Streams inputs in bounded memory.
   *
   * @param work what a worker thread makes of a batch of tokenized sentences, as a rule by {@link
   *     #annotateBatch}
   * @param sink takes the results in order, on the calling thread
   */
  public <R> void stream(Batches inputs, Function<List<Sentence>, R> work, Consumer<R> sink) {
    inOrder(() -> inputs.next(tokenizer), work, sink);
  }

  private <R> void inOrder(
      Supplier<@Nullable Supplier<List<Sentence>>> batches,
      Function<List<Sentence>, R> work,
      Consumer<R> sink) {
    Queue<Supplier<R>> pending = new ArrayDeque<>();
    try (Workers workers = new Workers(threads)) {
      for (var next = batches.get(); next != null; next = batches.get()) {
        Supplier<List<Sentence>> batch = next;
        pending.add(workers.start(() -> work.apply(batch.get())));
        if (pending.size() > 3 * (threads - 1)) {
          sink.accept(pending.remove().get());
        }
      }
      pending.forEach(result -> sink.accept(result.get()));
    }
  }
}
