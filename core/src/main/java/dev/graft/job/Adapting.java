package dev.graft.job;

import dev.graft.adapt.CrossValidation;
import dev.graft.adapt.LabelSets;
import dev.graft.error.GraftException;
import dev.graft.learn.Progress;
import dev.graft.pipeline.Bundled;
import dev.graft.pipeline.Model;
import dev.graft.pipeline.Pipeline;
import dev.graft.pipeline.PipelineTrainer;
import dev.graft.pipeline.Provenance;
import dev.graft.pipeline.SpanTrees;
import dev.graft.pipeline.StageKind;
import dev.graft.pipeline.Unchecked;
import dev.graft.stage.Dataset;
import dev.graft.stage.Method;
import dev.graft.stage.Request;
import dev.graft.stage.Training;
import dev.graft.stage.UserRules;
import dev.graft.tag.Tagger;
import dev.graft.text.GivenSpans;
import dev.graft.text.Sentence;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Adapts a model as {@code graft adapt} does. The model itself stays unchanged. */
public final class Adapting {
  /**
   * The prior mixes in as many source sentences as there are target ones, but no fewer than this.
   */
  private static final int MIN_MIXED = 1000;

  /** The words that a teacher annotates. */
  private static final int TAUGHT_WORDS = 100_000;

  /** Variants of a short text help to teach new conventions, though not the language itself. */
  private static final int MOST_VARIANTS = 2;

  private final Model model;
  private final Method method;
  private final Dataset data;
  private final @Nullable Function<Pipeline, Iterator<Sentence>> raw;
  private final @Nullable Model teacher;

  /** The stages that learn from the annotation. */
  private final Set<StageKind> stages;

  /** Those and the ones that learn from a teacher. */
  private final Set<StageKind> taught;

  private final Training training;
  private final Provenance run;

  /** That of the model's domains which is adapted. */
  private final int domain;

  /** Its stages. */
  private Model prior;

  /** A run by the default method, on all the stages that the sentences have labels for. */
  public Adapting(Model model, List<Sentence> sentences, Training training) {
    this(model, Method.GATED, Dataset.of(sentences), Set.of(), training);
  }

  /** One run on these stages, or on all that apply if none is named. */
  public Adapting(
      Model model, Method method, Dataset given, Set<StageKind> named, Training training) {
    this(model, method, given, null, null, named, training);
  }

  private Adapting(
      Model model,
      Method method,
      Dataset given,
      @Nullable Function<Pipeline, Iterator<Sentence>> raw,
      @Nullable Model teacher,
      Set<StageKind> named,
      Training training) {
    this.model = model;
    this.method = method;
    this.training = training;
    this.raw = raw;
    model.only(named);
    domain = model.router().domainOf(given.train());
    prior = model.domain(domain);
    this.teacher = teacher;
    if (raw != null && teacher == null && given.train().isEmpty()) {
      throw new GraftException(
          "there are no sentences to learn from; raw text alone adapts only en, where en-large can run to teach it, and a tokenizer that this version has trained");
    }
    // The trial run and the scores go over these again.
    List<Sentence> train =
        parsed(SpanTrees.lessons(prior, model.encode(given.train(), training.threads())));
    data = new Dataset(train, source(given), model.encode(unseen(given), training.threads()));
    stages = teacher != null && train.isEmpty() ? EnumSet.noneOf(StageKind.class) : choose(named);
    taught = EnumSet.copyOf(stages);
    if (teacher != null) {
      taught.addAll(named.isEmpty() ? EnumSet.range(StageKind.TAG, StageKind.SRL) : named);
      taught.removeIf(kind -> kind == StageKind.TOKENIZE && !stages.contains(kind));
    }
    run =
        Provenance.of("adapt", taught, training)
            .with("method", method.toString())
            .with("parent", model.hash())
            .withData("data", given.train())
            .withData("source", data.source())
            .withData("dev", data.dev());
  }

  /** The adapted model, and the step that notes its scores, which can wait until it is saved. */
  public record Outcome(Model model, Runnable report) {}

  /**
   * All that the command does.
   *
   * @param raw unlabelled text of the domain, which is opened only if it is of use. A teacher
   *     annotates it, and then no annotation is needed. Without one, the tagger learns new words
   *     from it.
   * @param checked whether the user has said that all the annotation was read
   */
  public static Outcome whole(
      Model model,
      Method method,
      Dataset given,
      @Nullable Supplier<Feed> raw,
      UserRules rules,
      Set<StageKind> named,
      boolean checked,
      Training training) {
    try (Tailoring tailoring = new Tailoring(model, raw, named)) {
      boolean tokensAlone = tailoring.learnsAbbreviations() && named.size() == 1;
      Model teacher =
          raw != null && method.usesPrior() && !tokensAlone ? teacher(model).orElse(null) : null;
      if (given.train().isEmpty()
          && teacher == null
          && (raw == null ? !rules.isEmpty() : tailoring.learnsAbbreviations())) {
        return new Outcome(tailoring.finish(model, rules, training), () -> {});
      }
      Adapting job =
          new Adapting(
              model,
              method,
              given,
              raw == null ? null : tailoring::sentences,
              teacher,
              named,
              training);
      if (!checked) {
        job.refuseOwnOutput();
      }
      Model adapted = tailoring.finish(job.run(), rules, training);
      return new Outcome(adapted, () -> job.report(adapted));
    }
  }

  /** The model after its teacher has annotated some text for it; empty if it has no teacher. */
  public static Optional<Model> taught(
      Model model, Supplier<List<Sentence>> text, Training training) {
    return teacher(model)
        .map(
            teacher ->
                new Adapting(
                        model,
                        Method.GATED,
                        Dataset.of(List.of()),
                        unused -> text.get().iterator(),
                        teacher,
                        Set.of(),
                        training)
                    .run());
  }

  /** Only {@code en} itself has a teacher, and only where that can run. */
  private static Optional<Model> teacher(Model model) {
    return Bundled.EN.isPresent() && model.ancestry().equals(Bundled.EN.load().ancestry())
        ? Bundled.large()
        : Optional.empty();
  }

  /** Roles need a tree, so a sentence with roles alone gets the model's, marked as unchecked. */
  private List<Sentence> parsed(List<Sentence> sentences) {
    if (!prior.stages().contains(StageKind.PARSE)) {
      return sentences;
    }
    Pipeline parser = new Pipeline(prior, Set.of(StageKind.PARSE), Request.DEFAULT, 1);
    return sentences.stream()
        .map(
            each ->
                (each.propositions().isEmpty() && !GivenSpans.deniesPredicate(each))
                        || StageKind.PARSE.learner().hasLabels(each)
                    ? each
                    : parser
                        .annotateBatch(List.of(Unchecked.mark(each, Unchecked.stages(each))))
                        .get(0))
        .toList();
  }

  /** The source sentences that the method uses. */
  private List<Sentence> source(Dataset given) {
    List<Sentence> all = given.source();
    if (all.isEmpty() || method.needsSource()) {
      return all;
    }
    if (!method.usesPrior()) {
      training.progress().note("the method " + method + " does not use the source data");
      return List.of();
    }
    int size = Math.min(all.size(), Math.max(MIN_MIXED, given.train().size()));
    return new Random(training.seed())
        .ints(0, all.size())
        .distinct()
        .limit(size)
        .sorted()
        .mapToObj(all::get)
        .toList();
  }

  /** The dev sentences that are not also learnt from. */
  private List<Sentence> unseen(Dataset given) {
    Set<List<String>> learnt =
        given.train().stream().map(CrossValidation::words).collect(Collectors.toSet());
    List<Sentence> unseen =
        given.dev().stream().filter(each -> !learnt.contains(CrossValidation.words(each))).toList();
    if (unseen.size() < given.dev().size()) {
      training
          .progress()
          .note(
              "--dev: left out %d of %d sentences, which the model learns from"
                  .formatted(given.dev().size() - unseen.size(), given.dev().size()));
    }
    return unseen;
  }

  private Set<StageKind> choose(Set<StageKind> named) {
    Set<StageKind> chosen = PipelineTrainer.choose(named, prior.stages(), data.train());
    List<StageKind> others =
        chosen.stream().filter(kind -> !kind.learner().supports(method)).toList();
    if (named.isEmpty() && others.size() < chosen.size()) {
      for (StageKind kind : others) {
        chosen.remove(kind);
        training
            .progress()
            .note(kind + ": left as it is, since " + method + " applies only to srl");
      }
    }
    chosen.forEach(kind -> kind.check(method, data.source()));
    return chosen;
  }

  /** Refuses the model's own output in a file that has lost its marks, or could never hold them. */
  public void refuseOwnOutput() {
    new Assessment(model, data, stages, training).refuseOwnOutput();
  }

  public Model run() {
    if (raw != null && teacher != null && !taught.isEmpty()) {
      return withTeacher(teacher, raw);
    }
    if (raw != null && stages.contains(StageKind.TAG)) {
      Set<StageKind> tokenizer = EnumSet.of(StageKind.TOKENIZE);
      tokenizer.retainAll(prior.stages());
      Iterator<Sentence> sentences = raw.apply(new Pipeline(prior, tokenizer, Request.DEFAULT, 1));
      Tagger tagger = (Tagger) prior.stage(StageKind.TAG);
      prior = prior.with(StageKind.TAG, tagger.withRawText(sentences, training.progress()));
    } else if (raw != null) {
      training
          .progress()
          .note("--raw gives the tagger no words, since that stage is not being adapted");
    }
    return fit(data, stages, training).after(run);
  }

  /**
   * The teacher learns the corrections first, or it would teach the text in the old conventions.
   */
  private Model withTeacher(Model large, Function<Pipeline, Iterator<Sentence>> text) {
    training.progress().note("en-large annotates the raw text, and en learns from that");
    Model adapted =
        stages.isEmpty()
            ? large
            : new Adapting(
                    large,
                    Method.PRIOR,
                    Dataset.of(data.train()),
                    stages,
                    training.with(Progress.NONE))
                .run();
    int variants = stages.isEmpty() ? 0 : MOST_VARIANTS;
    Teacher teaching = new Teacher(adapted, taught, training);
    Teacher.Lessons lessons =
        teaching.teach(
            text,
            TAUGHT_WORDS,
            read -> (int) Math.max(0, Math.min(variants, TAUGHT_WORDS / (read + 1) - 1)),
            data);
    if (lessons.text().isEmpty() && stages.isEmpty()) {
      throw new GraftException("the raw text has no sentences to learn from");
    }
    Set<StageKind> annotators = EnumSet.copyOf(taught);
    Model start =
        annotators.remove(StageKind.TOKENIZE)
            ? PipelineTrainer.fit(prior, method, data, Set.of(StageKind.TOKENIZE), training)
            : prior;
    Dataset all = new Dataset(lessons.all(), data.source(), data.dev());
    Model student =
        PipelineTrainer.fit(
            start, method, all, annotators, lessons.paced(training, !stages.isEmpty()));
    student = teaching.constrained(student, data.train());
    return join(student, data.train(), lessons.text(), stages, training.progress())
        .after(run.with("teacher", large.hash()).withData("text", lessons.text()));
  }

  private Model fit(Dataset part, Set<StageKind> kinds, Training how) {
    return method == Method.SOURCE_ONLY
        ? model
        : join(
            PipelineTrainer.fit(prior, method, part, kinds, how),
            part.train(),
            List.of(),
            kinds,
            how.progress());
  }

  /** The model with a domain's adapted stages, and the corrections remembered. */
  private Model join(
      Model adapted,
      List<Sentence> corrected,
      List<Sentence> text,
      Set<StageKind> kinds,
      Progress progress) {
    Model whole = LabelSets.unified(model, prior, adapted, kinds, progress);
    boolean keepsSource = method == Method.GATED && domain == 0 && model.sourceWords().total() > 0;
    List<Sentence> seen = Stream.concat(corrected.stream(), text.stream()).toList();
    Model result = whole.withDomain(keepsSource ? model.domains() : domain, adapted, seen);
    // The papers' methods start no memory, but an old one must not overrule newer corrections.
    return method == Method.GATED || model.memory().size() > 0
        ? result.with(whole.memory().plus(prior, kinds, corrected, progress))
        : result;
  }

  /** Notes the scores before and after, on the dev data or from a trial run. */
  public void report(Model adapted) {
    if (data.train().isEmpty() && data.dev().isEmpty()) {
      training.progress().note("there is no annotation to score on; --dev gives some");
    } else if (data.dev().isEmpty()) {
      new Assessment(model, data, stages, training).onTrial(this::fit, teacher != null);
    } else {
      new Assessment(model, data, taught, training).onDev(adapted);
    }
  }
}
