package dev.graft.job;

import dev.graft.error.GraftException;
import dev.graft.pipeline.Model;
import dev.graft.pipeline.Pipeline;
import dev.graft.pipeline.PipelineTrainer;
import dev.graft.pipeline.PipelineTrainer.Data;
import dev.graft.pipeline.Provenance;
import dev.graft.pipeline.StageKind;
import dev.graft.pipeline.Unchecked;
import dev.graft.stage.Profile;
import dev.graft.stage.Request;
import dev.graft.stage.Training;
import dev.graft.text.Column;
import dev.graft.text.Sentence;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;

/** Trains a fast model on a teacher's annotation of text, as {@code graft distill} does. */
public final class Distilling {
  /** The student is small, and gains little from more text than this. */
  public static final int DEFAULT_WORDS = 1_000_000;

  private final Model teacher;
  private final Set<StageKind> stages;
  private final Training training;

  /** One run on these stages, or on all the teacher's if none is named. */
  public Distilling(Model teacher, Set<StageKind> named, Training training) {
    named.forEach(teacher::only);
    training.settings().check(StageKind.settings());
    this.teacher = teacher;
    this.training = training.with(Profile.FAST);
    stages = EnumSet.copyOf(named.isEmpty() ? teacher.stages() : named);
  }

  /**
   * The student.
   *
   * @param mostWords how much of the text to read
   * @param gold annotation to learn from as well, and to prefer to the teacher's of the same text
   */
  public Model run(Feed text, long mostWords, List<Sentence> gold, List<Sentence> dev) {
    List<Sentence> silver = annotate(text, mostWords, gold, dev);
    List<Sentence> data = interleave(gold, silver);
    Model student =
        PipelineTrainer.fit(
            Model.EMPTY,
            new Data(data, List.of(), dev),
            PipelineTrainer.choose(stages, stages, data),
            // Every profile has the same tokenizer, so a student could only copy it badly.
            (kind, part, run) ->
                kind == StageKind.TOKENIZE
                    ? teacher.stage(kind)
                    : kind.learner().train(part.data(), part.dev(), run),
            training);
    return student
        .trainedOn(data)
        .after(
            Provenance.of("distill", stages, training)
                .with("teacher", teacher.hash())
                .withData("text", silver)
                .withData("gold", gold)
                .withData("dev", dev));
  }

  /** The teacher's annotation of each sentence that is no repeat, and not among the gold ones. */
  private List<Sentence> annotate(
      Feed text, long mostWords, List<Sentence> gold, List<Sentence> dev) {
    Set<StageKind> needed = EnumSet.copyOf(teacher.stages());
    needed.removeIf(kind -> stages.stream().allMatch(wanted -> wanted.compareTo(kind) < 0));
    Pipeline pipeline = new Pipeline(teacher, needed, Request.DEFAULT, training.threads());
    Set<List<String>> seen = new HashSet<>();
    List.of(gold, dev).forEach(part -> part.forEach(sentence -> seen.add(forms(sentence))));
    List<Sentence> fresh = new ArrayList<>();
    long words = 0;
    Iterator<Sentence> rest = text.sentences(pipeline);
    while (words < mostWords && rest.hasNext()) {
      Sentence sentence = rest.next();
      if (seen.add(forms(sentence))) {
        fresh.add(Unchecked.accept(sentence));
        words += sentence.size();
      }
    }
    if (fresh.isEmpty()) {
      throw new GraftException("the text has no new sentences for the teacher to annotate");
    }
    if (rest.hasNext()) {
      training
          .progress()
          .note("using the first " + words + " words of the text; --words sets how many");
    }
    List<Sentence> annotated = new ArrayList<>();
    pipeline.stream(
        fresh,
        pipeline::annotateBatch,
        batch -> {
          annotated.addAll(batch);
          training.progress().step("teacher", annotated.size(), fresh.size());
        });
    return annotated;
  }

  private static List<String> forms(Sentence sentence) {
    return List.of(sentence.column(Column.FORM));
  }

  /** Both lists in their order, spread evenly, so that each fold of jackknifing has its share. */
  private static List<Sentence> interleave(List<Sentence> gold, List<Sentence> silver) {
    List<Sentence> mixed = new ArrayList<>();
    int taken = 0;
    for (int i = 0; i < silver.size(); i++) {
      int due = (int) ((i + 1L) * gold.size() / silver.size());
      mixed.addAll(gold.subList(taken, due));
      mixed.add(silver.get(i));
      taken = due;
    }
    return mixed;
  }
}
