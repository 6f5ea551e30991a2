package dev.graft.job;

import dev.graft.active.LanguageNotice;
import dev.graft.format.Losses;
import dev.graft.format.SentenceWriter;
import dev.graft.learn.Progress;
import dev.graft.pipeline.Model;
import dev.graft.pipeline.Pipeline;
import dev.graft.pipeline.StageKind;
import dev.graft.pipeline.Unchecked;
import dev.graft.srl.RoleLabeller;
import dev.graft.stage.Request;
import dev.graft.text.Roles;
import dev.graft.text.Roles.Spelling;
import dev.graft.text.Sentence;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs a model as {@code graft annotate} does. */
public final class Annotating {
  private final Model model;
  private final Set<StageKind> stages;
  private final Request request;
  private final Pipeline pipeline;
  private volatile boolean sawPredicate;

  /** One run of these stages, or of all the model's if none is named. */
  public Annotating(Model model, Set<StageKind> stages, Request request, int threads) {
    this.model = model;
    this.stages = stages.isEmpty() ? model.stages() : stages;
    this.request = request;
    pipeline = new Pipeline(model, this.stages, request, threads);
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

  /** Annotates the input. The sink gets the batches in order, on the calling thread. */
  public void run(Feed input, Consumer<List<Sentence>> sink) {
    Spelling spelling = spelling(input.head());
    input.stream(pipeline, batch -> annotate(batch, spelling), sink);
  }

  /**
   * The one spelling of roles for the output of an input that starts so: the input's, else that of
   * its shared task, else the model's. Null if no roles are labelled.
   */
  public @Nullable Spelling spelling(List<Sentence> head) {
    if (!stages.contains(StageKind.SRL)) {
      return null;
    }
    Spelling own = Roles.spelling(head);
    if (own != null) {
      return own;
    }
    if (!head.isEmpty() && head.get(0).origin().format().startsWith("conll0")) {
      return Spelling.SHORT;
    }
    List<String> known = ((RoleLabeller) model.stage(StageKind.SRL)).roleNames();
    return known.stream().map(Roles::spelling).filter(Objects::nonNull).findFirst().orElse(null);
  }

  /** Annotates a batch on the calling thread, and marks what the model wrote as unchecked. */
  public List<Sentence> annotate(List<Sentence> batch, @Nullable Spelling spelling) {
    List<Sentence> annotated = new ArrayList<>(pipeline.annotateBatch(batch));
    for (int i = 0; i < batch.size(); i++) {
      Sentence before = batch.get(i);
      Sentence after = annotated.get(i);
      // What is kept counts as predicted only if it changed.
      Set<StageKind> ran = EnumSet.noneOf(StageKind.class);
      ran.addAll(request.keep() ? Set.of() : stages);
      ran.remove(StageKind.TOKENIZE);
      if (before.hasOffsets() && before.origin().format().isEmpty()) {
        ran.add(StageKind.TOKENIZE);
      }
      annotated.set(
          i,
          Unchecked.predicted(
              before, spelling == null ? after : Roles.respell(after, spelling), ran));
    }
    return annotated;
  }

  /** Annotates the input, commits the writer, and notes what its format could not hold. */
  public void write(Feed input, SentenceWriter writer, Progress progress) {
    write(input, writer, progress, sentence -> {});
  }

  /** The same, and hands over each sentence that it has written, on the calling thread. */
  public void write(
      Feed input, SentenceWriter writer, Progress progress, Consumer<Sentence> written) {
    Losses losses = new Losses(writer.format());
    LanguageNotice language = new LanguageNotice(model, progress);
    boolean complete = writer.format().isComplete();

    Spelling spelling = spelling(input.head());
    input.stream(
        pipeline,
        batch -> {
          checkPredicates(batch);
          List<Sentence> annotated = annotate(batch, spelling);
          return new Result(annotated, writer.render(annotated));
        },
        result -> {
          result.sentences.forEach(complete ? losses::addOwnColumns : losses::add);
          language.add(result.sentences);
          writer.write(result.rendered);
          result.sentences.forEach(written);
        });
    writer.commit();
    language.finish();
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
