package dev.graft.job;

import dev.graft.adapt.CrossValidation;
import dev.graft.adapt.Variants;
import dev.graft.learn.Settings;
import dev.graft.parse.Parser;
import dev.graft.pipeline.Model;
import dev.graft.pipeline.Pipeline;
import dev.graft.pipeline.StageKind;
import dev.graft.pipeline.Unchecked;
import dev.graft.stage.Dataset;
import dev.graft.stage.Request;
import dev.graft.stage.Training;
import dev.graft.text.Sentence;
import dev.graft.text.Trees;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.LongToIntFunction;

/** Has a model annotate raw text for another to learn from. */
record Teacher(Model model, Set<StageKind> stages, Training training) {
  /**
   * What a student learns from.
   *
   * @param text the teacher's annotation of the text
   * @param all that among the gold sentences, and the variants of both
   */
  record Lessons(List<Sentence> text, List<Sentence> all) {
    /** The words that a parser with a prior reads over all its epochs. */
    private static final double BUDGET = 400_000;

    /** The step of a student that learns no corrections, and so no other conventions. */
    private static final double UNCORRECTED_STEP = 0.35;

    /**
     * The run of a student that has a prior, but for what the user has set. It goes all the way
     * only if there are corrections.
     */
    Training paced(Training training, boolean corrected) {
      double words = all.stream().mapToLong(Sentence::size).sum();
      Settings usual =
          Settings.DEFAULT
              .with(Parser.SETTINGS.epochs(), Math.max(5, Math.min(30, (int) (BUDGET / words))))
              .with(Parser.SETTINGS.step(), corrected ? 1 : UNCORRECTED_STEP);
      Map<String, Double> values = new HashMap<>(usual.values());
      values.putAll(training.settings().values());
      return training.with(new Settings(values));
    }
  }

  /**
   * Annotates the sentences of a text that the gold and dev data lack.
   *
   * @param variants from the number of words, how many {@link Variants} of each sentence to add
   */
  Lessons teach(
      Function<Pipeline, Iterator<Sentence>> text,
      long mostWords,
      LongToIntFunction variants,
      Dataset gold) {
    gold.train().forEach(Trees::check);
    Set<List<String>> seen = new HashSet<>();
    List.of(gold.train(), gold.dev())
        .forEach(part -> part.forEach(sentence -> seen.add(CrossValidation.words(sentence))));
    Pipeline pipeline = pipeline(Collections.max(stages));
    List<Sentence> silver = annotate(pipeline, read(text.apply(pipeline), mostWords, seen));
    List<Sentence> data = interleave(gold.train(), silver);
    int count = variants.applyAsInt(data.stream().mapToLong(Sentence::size).sum());
    return new Lessons(silver, count == 0 ? data : withVariants(data, count, seen));
  }

  /** A student with the teacher's constraints, which the teacher's own slips would have lifted. */
  Model constrained(Model student, List<Sentence> gold) {
    StageKind kind = StageKind.PARSE;
    if (!stages.contains(kind)
        || !student.stages().contains(kind)
        || ((Parser) model.stage(kind)).constraints().isEmpty()) {
      return student;
    }
    return student.map(
        kind,
        own -> kind.learner().finished(own, model.stage(kind), kind.labelled(gold), training));
  }

  /** The teacher's stages up to this one. */
  private Pipeline pipeline(StageKind last) {
    Set<StageKind> needed = EnumSet.copyOf(model.stages());
    needed.removeIf(kind -> kind.compareTo(last) > 0);
    return new Pipeline(model, needed, Request.DEFAULT, training.threads());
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
          .note(
              "using the first " + words + " words of the text; in distill, --words sets how many");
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
