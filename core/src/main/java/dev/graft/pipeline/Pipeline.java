package dev.graft.pipeline;

import dev.graft.learn.Workers;
import dev.graft.stage.Annotator;
import dev.graft.stage.Request;
import dev.graft.text.Marks;
import dev.graft.text.Paragraph;
import dev.graft.text.Sentence;
import dev.graft.tokenize.PlainWords;
import dev.graft.tokenize.Tokenizer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs stages of a model in their order: batches in parallel, results in the input's order. */
public final class Pipeline {
  private final Model model;
  private final @Nullable Function<Paragraph, List<Sentence>> tokenizer;

  /** Each domain's stages. */
  private final List<Map<StageKind, Annotator>> annotators = new ArrayList<>();

  /** Null unless a stage that runs reads an encoder. */
  private final @Nullable EncoderHandle encoder;

  private final Request request;
  private final int threads;

  /** The model must have these stages. */
  public Pipeline(Model model, Set<StageKind> stages, Request request, int threads) {
    model.open(stages, threads);
    this.model = model;
    this.request = request;
    this.threads = threads;
    tokenizer = stages.contains(StageKind.TOKENIZE) ? this::tokenize : null;
    for (int domain = 0; domain < model.domains(); domain++) {
      Map<StageKind, Annotator> own = new EnumMap<>(StageKind.class);
      for (StageKind kind : StageKind.values()) {
        if (stages.contains(kind) && model.domain(domain).stage(kind) instanceof Annotator stage) {
          own.put(kind, stage);
        }
      }
      annotators.add(own);
    }
    encoder = annotators.get(0).isEmpty() ? null : model.encoder();
  }

  /** The sentences of a piece of raw text; the model must have a tokenizer. */
  public List<Sentence> tokenize(Paragraph paragraph) {
    Model domain = model.domain(model.router().domainOf(paragraph.text()));
    return ((Tokenizer) domain.stage(StageKind.TOKENIZE))
        .tokenize(paragraph, model.memory().tokens, model.rules());
  }

  /** Annotates sentences that are in memory. */
  public List<Sentence> annotate(List<Sentence> sentences) {
    List<Sentence> annotated = new ArrayList<>();
    stream(sentences, this::annotateBatch, annotated::addAll);
    return annotated;
  }

  /** Annotates a batch on the calling thread. */
  public List<Sentence> annotateBatch(List<Sentence> batch) {
    int[] domains = new int[batch.size()];
    Arrays.setAll(domains, i -> model.router().domainOf(batch.get(i)));
    Sentence[] annotated = new Sentence[domains.length];
    for (int domain = 0; domain < annotators.size(); domain++) {
      List<Sentence> given = new ArrayList<>();
      List<Sentence> part = new ArrayList<>();
      for (int i = 0; i < domains.length; i++) {
        if (domains[i] == domain) {
          part.add(
              annotators.get(domain).isEmpty() ? batch.get(i) : model.normalised(batch.get(i)));
          given.add(batch.get(i));
        }
      }
      part =
          encoder == null
              ? part
              : encoder.encode(part, 1).stream().map(Sentence::keepingContexts).toList();
      part = part.isEmpty() ? part : annotate(annotators.get(domain), given, part);
      for (int i = 0, next = 0; i < domains.length; i++) {
        if (domains[i] == domain) {
          annotated[i] = Unchecked.carryOver(batch.get(i), part.get(next++));
          if (encoder != null) {
            // Vectors are large, and mean nothing to another model.
            annotated[i] = annotated[i].toBuilder().vectors(batch.get(i).vectors()).build();
          }
        }
      }
    }
    return Arrays.asList(annotated);
  }

  /** The stages see {@code input}, which is the normal form of the given sentences. */
  private List<Sentence> annotate(
      Map<StageKind, Annotator> stages, List<Sentence> given, List<Sentence> input) {
    List<Memory.Match> matches = given.stream().map(model.memory()::match).toList();
    List<Sentence> part = new ArrayList<>(input);
    if (!stages.isEmpty() && !request.keep()) {
      part.replaceAll(
          each ->
              each.comment(Marks.REMEMBERED) == null
                  ? each
                  : each.toBuilder().dropComment(Marks.REMEMBERED).build());
    }
    for (Map.Entry<StageKind, Annotator> stage : stages.entrySet()) {
      Annotator inner = stage.getValue().inner();
      part = recall(stage.getKey(), inner, matches, part, inner.annotate(part, request));
    }
    for (Map.Entry<StageKind, Annotator> stage : stages.entrySet()) {
      Annotator whole = stage.getValue();
      if (!whole.inner().equals(whole)) {
        part = recall(stage.getKey(), whole, matches, input, whole.finish(input, part, request));
      }
    }
    List<Sentence> restored = new ArrayList<>(part.size());
    for (int i = 0; i < part.size(); i++) {
      Sentence sentence = PlainWords.restored(given.get(i), part.get(i));
      boolean ownPredicates =
          request.givenPredicates() || (request.keep() && given.get(i).hasRoles());
      restored.add(
          stages.containsKey(StageKind.SRL) && !ownPredicates
              ? model.rules().withoutForbidden(sentence)
              : sentence);
    }
    return restored;
  }

  /** A stage's results with the remembered labels, except where the input's own are to be kept. */
  private List<Sentence> recall(
      StageKind kind,
      Annotator stage,
      List<Memory.Match> matches,
      List<Sentence> input,
      List<Sentence> annotated) {
    Request keep =
        new Request(true, request.givenPredicates(), request.confidence(), request.doubts());
    return Redo.some(
        annotated,
        i -> {
          Sentence labels = matches.get(i).labels().get(kind);
          if (labels == null || (request.keep() && kind.learner().hasLabels(input.get(i)))) {
            return null;
          }
          int changed = matches.get(i).changed();
          return stage.recalled(annotated.get(i), labels, changed, request).toBuilder()
              .comment(Marks.REMEMBERED, changed == 0 ? "as corrected" : "but for word " + changed)
              .build();
        },
        recalled -> stage.annotate(recalled, keep));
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

  /** The inputs' sentences, tokenized as they are read but not annotated. */
  public Iterator<Sentence> sentences(Batches inputs) {
    return Stream.generate(() -> inputs.next(tokenizer))
        .takeWhile(Objects::nonNull)
        .flatMap(batch -> batch.get().stream())
        .iterator();
  }

  /** Streams sentences that are in memory. */
  public <R> void stream(
      Iterable<Sentence> sentences, Function<List<Sentence>, R> work, Consumer<R> sink) {
    Iterator<Sentence> rest = sentences.iterator();
    inOrder(
        () -> {
          List<Sentence> batch = Batches.take(rest);
          return batch.isEmpty() ? null : () -> batch;
        },
        work,
        sink);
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
