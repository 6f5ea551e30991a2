package dev.graft.job;

import dev.graft.adapt.CrossValidation;
import dev.graft.adapt.Variants;
import dev.graft.error.GraftException;
import dev.graft.error.UsageException;
import dev.graft.pipeline.Model;
import dev.graft.pipeline.Pipeline;
import dev.graft.pipeline.PipelineTrainer;
import dev.graft.pipeline.Provenance;
import dev.graft.pipeline.StageKind;
import dev.graft.pipeline.Unchecked;
import dev.graft.stage.Dataset;
import dev.graft.stage.Method;
import dev.graft.stage.Profile;
import dev.graft.stage.Recipe;
import dev.graft.stage.Request;
import dev.graft.stage.Training;
import dev.graft.text.Sentence;
import dev.graft.text.Trees;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;

/** Trains a fast model on a teacher's annotation of text, as {@code graft distill} does. */
public final class Distilling {
  /** The student is small, and gains little from more text than this. */
  public static final int DEFAULT_WORDS = 1_000_000;

  public static final int MOST_VARIANTS = 100;

  private final Model teacher;
  private final Set<StageKind> stages;
  private final Training training;

  /** One run on these stages, or on all the teacher's if none is named. */
  public Distilling(Model teacher, Set<StageKind> named, Training training) {
    named.forEach(teacher::only);
    training.settings().check(StageKind.settings());
    this.teacher = teacher;
    this.training = training.with(Recipe.of(Profile.FAST));
    stages = EnumSet.copyOf(named.isEmpty() ? teacher.stages() : named);
  }

  /**
   * The student.
   *
   * @param mostWords how much of the text to read
   * @param variants how many {@link Variants} of each sentence to add
   * @param gold annotation to learn from as well, and to prefer to the teacher's of the same text
   */
  public Model run(
      Feed text, long mostWords, int variants, List<Sentence> gold, List<Sentence> dev) {
    if (variants < 0 || variants > MOST_VARIANTS) {
      throw new UsageException("the number of variants must be from 0 to " + MOST_VARIANTS);
    }
    gold.forEach(Trees::check);
    Set<List<String>> seen = new HashSet<>();
    List.of(gold, dev)
        .forEach(part -> part.forEach(sentence -> seen.add(CrossValidation.words(sentence))));
    Pipeline pipeline = pipeline(Collections.max(stages));
    List<Sentence> silver = annotate(pipeline, read(text.sentences(pipeline), mostWords, seen));
    List<Sentence> data = interleave(gold, silver);
    List<Sentence> all = variants == 0 ? data : withVariants(data, variants, seen);
    if (all.size() == gold.size()) {
      throw new GraftException("the text has no new sentences for the teacher to annotate");
    }
    Set<StageKind> taught = PipelineTrainer.choose(stages, stages, data);
    Model start = Model.empty(training.recipe(), null);
    // Every profile has the same tokenizer, so a student could only copy it badly.
    if (taught.remove(StageKind.TOKENIZE)) {
      start = start.with(StageKind.TOKENIZE, teacher.stage(StageKind.TOKENIZE));
    }
    Model student =
        PipelineTrainer.fit(
            start, Method.TARGET_ONLY, new Dataset(all, List.of(), dev), taught, training);
    return start
        .withDomain(0, student, data)
        .after(
            Provenance.of("distill", stages, training)
                .with("teacher", teacher.hash())
                .with("variants", Integer.toString(variants))
                .withData("text", silver)
                .withData("gold", gold)
                .withData("dev", dev));
  }

  /** The teacher's stages up to this one. */
  private Pipeline pipeline(StageKind last) {
    Set<StageKind> needed = EnumSet.copyOf(teacher.stages());
    needed.removeIf(kind -> kind.compareTo(last) > 0);
    return new Pipeline(teacher, needed, Request.DEFAULT, training.threads());
  }

  /** The first sentences that have not been seen. */
  private List<Sentence> read(Iterator<Sentence> rest, long mostWords, Set<List<String>> seen) {
    List<Sentence> fresh = new ArrayList<>();
    long words = 0;

    while (words < mostWords && rest.hasNext()) {
      Sentence sentence = rest.next();
      if (seen.add(CrossValidation.words(sentence))) {
        fresh.add(Unchecked.accept(sentence));
        words += sentence.size();
      }
    }
    if (rest.hasNext()) {
      training
          .progress()
          .note("using the first " + words + " words of the text; --words sets how many");
    }
    return fresh;
  }

  /**
   * Each sentence followed by its variants, which thus share its fold. They get no roles, as the
   * role labeller would grow with them, and slow down.
   */
  private List<Sentence> withVariants(List<Sentence> data, int count, Set<List<String>> seen) {
    Variants maker = new Variants(data, training.seed());
    List<Sentence> variants = new ArrayList<>();
    int[] ends = new int[data.size() + 1];
    for (int i = 0; i < data.size(); i++) {
      for (int made = 0; made < count; made++) {
        Sentence variant = maker.of(data.get(i));
        if (seen.add(CrossValidation.words(variant))) {
          variants.add(variant);
        }
      }
      ends[i + 1] = variants.size();
    }
    List<Sentence> annotated = annotate(pipeline(StageKind.PARSE), variants);
    List<Sentence> all = new ArrayList<>();
    for (int i = 0; i < data.size(); i++) {
      all.add(data.get(i));
      all.addAll(annotated.subList(ends[i], ends[i + 1]));
    }
    return all;
  }

  private List<Sentence> annotate(Pipeline pipeline, List<Sentence> fresh) {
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
    mixed.addAll(gold.subList(taken, gold.size()));
    return mixed;
  }
}
