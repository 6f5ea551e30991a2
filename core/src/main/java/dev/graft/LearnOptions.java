package dev.graft;

import dev.graft.error.UsageException;
import dev.graft.format.Annotation;
import dev.graft.format.Input;
import dev.graft.job.Adapting;
import dev.graft.job.Distilling;
import dev.graft.job.Feed;
import dev.graft.job.Learning;
import dev.graft.learn.Settings;
import dev.graft.pipeline.Model;
import dev.graft.pipeline.StageKind;
import dev.graft.stage.Dataset;
import dev.graft.stage.Method;
import dev.graft.stage.Profile;
import dev.graft.stage.Training;
import dev.graft.stage.UserRules;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The options of {@code graft train}, {@code graft adapt} and {@code graft distill}. */
public final class LearnOptions extends Options<LearnOptions> {
  private final Map<String, Double> settings = new HashMap<>();
  private long seed = 1;
  private boolean checked;
  private @Nullable Profile profile;
  private @Nullable Method method;
  private @Nullable Data dev;
  private @Nullable Data source;
  private @Nullable Data raw;
  private @Nullable Data gold;
  private @Nullable Long words;
  private @Nullable Integer variants;
  private @Nullable Boolean fresh;
  private @Nullable Boolean score;
  private @Nullable String licence;
  private @Nullable Path frames;
  private @Nullable Path terms;
  private @Nullable Path rules;
  private @Nullable Path encoder;

  @Override
  LearnOptions self() {
    return this;
  }

  /** The seed of all randomness. Default: 1. */
  public LearnOptions seed(long value) {
    seed = value;
    return this;
  }

  /** Changes a setting; {@code graft info --settings} lists them. */
  public LearnOptions set(String name, double value) {
    new Settings(Map.of(name, value)).check(StageKind.settings());
    settings.put(name, value);
    return this;
  }

  /** Held-out sentences for early stopping. */
  public LearnOptions dev(Data data) {
    dev = data;
    return this;
  }

  /** PropBank frame files, as a folder or a {@code .tar.gz}. */
  public LearnOptions frames(Path path) {
    frames = path;
    return this;
  }

  /** Time and place words for the desr profile. */
  public LearnOptions terms(Path file) {
    terms = file;
    return this;
  }

  /** Learns also the selected sentences that nobody changed, because all of them were read. */
  public LearnOptions checked(boolean on) {
    checked = on;
    return this;
  }

  /** A note on credit and licence to keep in the model. */
  public LearnOptions licence(String note) {
    licence = note;
    return this;
  }

  /** Training only: "fast", "accurate", "desr" or "encoder". Default: "fast". */
  public LearnOptions profile(String name) {
    profile = Profile.named(name);
    return this;
  }

  /** Training only: the encoder profile, with the pretrained encoder in this folder. */
  public LearnOptions encoder(Path folder) {
    encoder = folder;
    return this;
  }

  /** Adaptation only: a name that {@code --method} takes. Default: "gated". */
  public LearnOptions method(String name) {
    method = Method.named(name);
    return this;
  }

  /** Adaptation only: the source domain's annotation, to mix in. */
  public LearnOptions source(Data data) {
    source = data;
    return this;
  }

  /** Adaptation only: unlabelled text of the domain, as {@code --raw} takes it. */
  public LearnOptions raw(Data data) {
    raw = data;
    return this;
  }

  /** Adaptation only: tells the listener the scores before and after, which takes a trial run. */
  public LearnOptions score(boolean on) {
    score = on;
    return this;
  }

  /** Adaptation only: a file of rules that always hold, as {@code --rules} takes it. */
  public LearnOptions rules(Path file) {
    rules = file;
    return this;
  }

  /** Distillation only: annotated sentences to learn from as well. */
  public LearnOptions gold(Data data) {
    gold = data;
    return this;
  }

  /** Distillation only: the most words of the text to use. Default: a million. */
  public LearnOptions words(long most) {
    if (most < 1) {
      throw new UsageException("distillation needs at least one word");
    }
    words = most;
    return this;
  }

  /** Distillation only: how many variants of each sentence to add, made by swapping phrases. */
  public LearnOptions variants(int count) {
    variants = count;
    return this;
  }

  /**
   * Distillation only: starts the student from nothing, even if the teacher comes from a bundled
   * model.
   */
  public LearnOptions fresh(boolean on) {
    fresh = on;
    return this;
  }

  /** The files that a model learns from in a job on this data, after some earlier ones. */
  List<Path> files(List<Path> earlier, Data data) {
    return Stream.concat(
            earlier.stream(),
            Stream.of(data, dev, source, raw, gold).filter(Objects::nonNull).flatMap(Data::paths))
        .toList();
  }

  Model train(Data data) {
    refuseOthers("train");
    return Learning.licensed(
        Learning.train(target(data), read(dev), Model::bundled, stages, training()), licence);
  }

  Model adapt(Model model, Data target) {
    refuseOthers("adapt");
    Method chosen = Objects.requireNonNullElse(method, Method.GATED);
    Data text = raw;
    Annotation train =
        text == null && rules == null
            ? target(target)
            : Learning.accepted(target.annotation(), checked);
    Dataset data = Learning.grounded(train, target(source), target(dev), model, training());
    Adapting.Outcome outcome =
        Adapting.whole(
            model,
            chosen,
            data,
            text == null ? null : () -> text.open("raw text", progress),
            rules == null ? UserRules.NONE : UserRules.read(Input.of(rules)),
            stages,
            checked,
            training());
    if (Boolean.TRUE.equals(score)) {
      outcome.report().run();
    }
    return Learning.licensed(outcome.model(), licence);
  }

  Model distill(Model teacher, Data text) {
    refuseOthers("distill");
    Distilling job = new Distilling(teacher, stages, training());
    long most = Objects.requireNonNullElse(words, (long) Distilling.DEFAULT_WORDS);
    try (Feed input = text.open("text", progress)) {
      return Learning.licensed(
          job.run(
              input,
              most,
              Objects.requireNonNullElse(variants, 0),
              Learning.grounded(target(gold), Annotation.NONE, target(dev), teacher, training()),
              Boolean.TRUE.equals(fresh)),
          licence);
    }
  }

  /** An option that a job would ignore is a mistake. */
  private void refuseOthers(String job) {
    refuse(job, "train", "profile and encoder", profile, encoder);
    refuse(job, "adapt", "method, source, raw and rules", method, source, raw, rules);
    if (score != null && !job.equals("adapt")) {
      throw new UsageException("score is an option of adapt, not of " + job);
    }
    refuse(job, "distill", "gold, words, variants and fresh", gold, words, variants, fresh);
  }

  private static void refuse(String job, String owner, String names, @Nullable Object... values) {
    if (!job.equals(owner) && Stream.of(values).anyMatch(Objects::nonNull)) {
      throw new UsageException(names + " are options of " + owner + ", not of " + job);
    }
  }

  private Annotation target(@Nullable Data data) {
    return Learning.accepted(read(data), checked);
  }

  private static Annotation read(@Nullable Data data) {
    return data == null ? Annotation.NONE : Learning.required(data.toString(), data.annotation());
  }

  private Training training() {
    Training training = new Training(seed, threads, new Settings(settings), progress, frames);
    return Learning.profiled(
        training.withTerms(terms == null ? null : Input.of(terms)), profile, encoder);
  }
}
