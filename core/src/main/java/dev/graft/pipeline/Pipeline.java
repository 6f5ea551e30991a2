package dev.graft.pipeline;

import dev.graft.format.SentenceReader;
import dev.graft.format.Source;
import dev.graft.learn.Workers;
import dev.graft.stage.Annotator;
import dev.graft.stage.Request;
import dev.graft.text.Sentence;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Runs stages of a model in their order: batches in parallel, results in the input's order. */
public final class Pipeline {
  private static final int BATCH_WORDS = 4096;

  private final Model model;
  private final List<Annotator> annotators = new ArrayList<>();
  private final Request request;
  private final int threads;

  /** The model must have these stages. */
  public Pipeline(Model model, Set<StageKind> stages, Request request, int threads) {
    this.model = model;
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
    inBatches(
        () -> rest.hasNext() ? rest.next() : null,
        Sentence::size,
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
   * Streams a source in bounded memory.
   *
   * @param work what a worker thread makes of a batch of tokenized sentences, as a rule by {@link
   *     #annotateBatch}
   * @param sink takes the results in order, on the calling thread
   */
  public <R> void stream(Source source, Function<List<Sentence>, R> work, Consumer<R> sink) {
    SentenceReader reader = source.sentences();
    inBatches(reader::read, Sentence::size, work, sink);
  }

  private <T, R> void inBatches(
      Supplier<@Nullable T> items,
      ToIntFunction<T> words,
      Function<List<T>, R> work,
      Consumer<R> sink) {
    Queue<Supplier<R>> pending = new ArrayDeque<>();
    try (Workers workers = new Workers(threads)) {
      for (List<T> batch = next(items, words); !batch.isEmpty(); batch = next(items, words)) {
        List<T> taken = batch;
        pending.add(workers.start(() -> work.apply(taken)));
        if (pending.size() > 3 * (threads - 1)) {
          sink.accept(pending.remove().get());
        }
      }
      pending.forEach(result -> sink.accept(result.get()));
    }
  }

  private static <T> List<T> next(Supplier<@Nullable T> items, ToIntFunction<T> words) {
    List<T> batch = new ArrayList<>();
    for (int size = 0; size < BATCH_WORDS; ) {
      T item = items.get();
      if (item == null) {
        break;
      }
      batch.add(item);
      size += words.applyAsInt(item);
    }
    return batch;
  }
}
