package dev.graft.job;

import dev.graft.adapt.CrossValidation;
import dev.graft.adapt.Gain;
import dev.graft.adapt.Schemes;
import dev.graft.eval.Bootstrap;
import dev.graft.learn.Progress;
import dev.graft.pipeline.Batches;
import dev.graft.pipeline.Model;
import dev.graft.pipeline.Pipeline;
import dev.graft.pipeline.PipelineTrainer;
import dev.graft.pipeline.Provenance;
import dev.graft.pipeline.StageKind;
import dev.graft.pipeline.Unchecked;
import dev.graft.srl.SrlLearner;
import dev.graft.stage.Dataset;
import dev.graft.stage.Method;
import dev.graft.stage.Request;
import dev.graft.stage.Training;
import dev.graft.tag.Tagger;
import dev.graft.text.Sentence;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Adapts a model as {@code graft adapt} does. The model itself stays unchanged. */
public final class Adapting {
  /**
   * The prior mixes in as many source sentences as there are target ones, but no fewer than this.
   */
  private static final int MIN_MIXED = 1000;

  /** The most words that the trial run learns from, which bounds the time that it adds. */
  private static final int TRIAL_WORDS = 10_000;

  private static final int TRIAL_FOLDS = 5;

  private final Model model;
  private final Method method;
  private final Dataset data;
  private final Set<StageKind> stages;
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
    this.model = model;
    this.method = method;
    this.training = training;
    named.forEach(model::only);
    domain = model.router().domainOf(given.train());
    prior = model.domain(domain);
    // The trial run and the scores go over these again.
    List<Sentence> train = parsed(model.encode(given.train(), training.threads()));
    data = new Dataset(train, source(given), model.encode(unseen(given), training.threads()));
    stages = choose(named);
    run =
        Provenance.of("adapt", stages, training)
            .with("method", method.toString())
            .with("parent", model.hash())
            .withData("data", given.train())
            .withData("source", data.source())
            .withData("dev", data.dev());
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
                each.propositions().isEmpty() || StageKind.PARSE.learner().hasLabels(each)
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

  /** Lets the tagger read unlabelled text, which is opened only if the tagger is to be adapted. */
  public void readRaw(Supplier<Batches> raw) {
    if (!stages.contains(StageKind.TAG)) {
      training.progress().note("--raw serves only the tag stage, which is not being adapted");
      return;
    }
    Set<StageKind> tokenizer = EnumSet.of(StageKind.TOKENIZE);
    tokenizer.retainAll(prior.stages());
    try (Batches text = raw.get()) {
      Iterator<Sentence> sentences =
          new Pipeline(prior, tokenizer, Request.DEFAULT, 1).sentences(text);
      Tagger tagger = (Tagger) prior.stage(StageKind.TAG);
      prior = prior.with(StageKind.TAG, tagger.withRawText(sentences, training.progress()));
    }
  }

  public Model run() {
    return fit(data, stages, training).after(run);
  }

  private Model fit(Dataset part, Set<StageKind> taught, Training how) {
    if (method == Method.SOURCE_ONLY) {
      return model;
    }
    Model adapted = PipelineTrainer.fit(prior, method, part, taught, how);
    if (taught.contains(StageKind.PARSE) && Schemes.differ(prior, part.train())) {
      // A gate would give some sentences of one output the source's relations.
      how.progress()
          .note("the data has another annotation scheme, so the model uses that one for all text");
      return adapted.withDomain(0, adapted, part.train());
    }
    boolean keepsSource = method == Method.GATED && domain == 0 && model.sourceWords().total() > 0;
    return model.withDomain(keepsSource ? model.domains() : domain, adapted, part.train());
  }

  /**
   * Notes the scores before and after on the dev data. Without any, a trial run holds out a fifth
   * of the sentences, so that the real one can learn from all.
   */
  public void report(Model adapted) {
    if (!data.dev().isEmpty()) {
      note(adapted, stages, data.dev(), "the " + data.dev().size() + " sentences of --dev");
      return;
    }
    CrossValidation folds = new CrossValidation(data.train(), TRIAL_FOLDS, training.seed());
    List<Sentence> learnt = first(folds.training(TRIAL_FOLDS - 1), TRIAL_WORDS);
    List<Sentence> heldOut = first(folds.test(TRIAL_FOLDS - 1), TRIAL_WORDS / (TRIAL_FOLDS - 1));
    Set<StageKind> taught = EnumSet.copyOf(stages);
    taught.removeIf(
        kind -> kind.labelled(learnt).isEmpty() || heldOut.size() < Bootstrap.MIN_UNITS);
    Training quiet =
        training.with(Progress.NONE).with(training.settings().with(SrlLearner.FOLDS, 1));
    note(
        taught.isEmpty()
            ? model
            : fit(new Dataset(learnt, data.source(), List.of()), taught, quiet),
        taught,
        heldOut,
        "%d sentences held out of a trial run on %d others (the saved model learnt from all %d)"
            .formatted(heldOut.size(), learnt.size(), data.train().size()));
  }

  private static List<Sentence> first(List<Sentence> sentences, int words) {
    int count = 0;
    for (int left = words; left > 0 && count < sentences.size(); count++) {
      left -= sentences.get(count).size();
    }
    return sentences.subList(0, count);
  }

  private void note(Model adapted, Set<StageKind> taught, List<Sentence> heldOut, String basis) {
    List<Gain> gains = Gain.of(model, adapted, taught, heldOut, training.threads());
    Progress progress = training.progress();
    progress.note(
        gains.isEmpty()
            ? "too few held-out sentences to score before and after"
            : "before and after, on " + basis + ":");
    gains.forEach(gain -> progress.note("  " + gain));
  }
}
