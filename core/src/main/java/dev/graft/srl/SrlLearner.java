package dev.graft.srl;

import dev.graft.eval.Counts;
import dev.graft.eval.Scorer;
import dev.graft.eval.SemanticScores;
import dev.graft.learn.Folds;
import dev.graft.learn.Progress;
import dev.graft.learn.Setting;
import dev.graft.learn.Settings;
import dev.graft.learn.Workers;
import dev.graft.learn.linear.ChainLabeller;
import dev.graft.learn.linear.Pegasos;
import dev.graft.learn.linear.Problem;
import dev.graft.learn.linear.Ranker;
import dev.graft.learn.linear.Stack;
import dev.graft.stage.Dataset;
import dev.graft.stage.Learner;
import dev.graft.stage.Method;
import dev.graft.stage.Training;
import dev.graft.store.SectionReader;
import dev.graft.text.Proposition;
import dev.graft.text.Sentence;
import dev.graft.text.Trees;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.DoubleSupplier;
import java.util.stream.IntStream;

/** Trains role labellers as Lim et al. (2014) do: structural SVMs, adapted through a prior. */
public final class SrlLearner implements Learner<RoleLabeller> {
  public static final Setting LAMBDA =
      new Setting(
          "srl.lambda",
          0,
          0,
          1000,
          "pull towards the source model, or towards zero; 0 sets it from the data's size");
  public static final Setting EPOCHS =
      new Setting(
          "srl.epochs", 10, 1, 10_000, "passes over the n examples, so T = epochs * n / batch");
  public static final Setting BATCH =
      new Setting("srl.batch", 4, 1, 100_000, "examples in each step, the paper's k");
  public static final Setting FOLDS =
      new Setting(
          "srl.folds", 3, 1, 20, "folds that tune adaptation to a small target; 1 for none");

  public static final Setting PUBLISHED =
      new Setting(
          "srl.published", 0, 0, 1, "1 runs feature-augmentation as published, with nothing tuned");

  /** A large new model drops smaller weights, for speed and size. A small one needs them all. */
  private static final float THRESHOLD = 0.018f;

  private static final int LARGE = 10_000;

  /** Fewer predicates than this say too little about the confidence. */
  private static final int FEW = 50;

  /** The predicates that a large corpus holds out, and the folds of which a small one holds one. */
  private static final int SLICE = 400;

  private static final int TRIAL_FOLDS = 3;

  /** The distance from which even a handful of examples is worth learning. */
  private static final double FAR_ENOUGH = 0.5;

  @Override
  public boolean hasLabels(Sentence sentence) {
    boolean parsed = false;
    for (int id = 1; id <= sentence.size(); id++) {
      parsed |= sentence.head(id) != Sentence.NO_HEAD;
    }
    return parsed
        && (sentence.hasRoles()
            || IntStream.rangeClosed(1, sentence.size())
                .anyMatch(id -> Gold.isDenied(sentence, id)));
  }

  /** The predicates keep their places. */
  @Override
  public Sentence blank(Sentence gold) {
    List<Proposition> places =
        gold.propositions().stream().map(p -> Analyser.blank(p.predicate())).toList();
    return gold.hasRoles() ? gold.toBuilder().propositions(places).build() : gold;
  }

  @Override
  public List<Map.Entry<String, Counts>> score(Sentence gold, Sentence system, Scorer scorer) {
    SemanticScores scores =
        gold.hasRoles()
            ? SemanticScores.of(Gold.decided(gold, gold), Gold.decided(system, gold), scorer)
            : SemanticScores.ZERO;
    return List.of(
        Map.entry("labelled F1", scores.labelled()), Map.entry("argument F1", scores.arguments()));
  }

  @Override
  public RoleLabeller train(List<Sentence> data, List<Sentence> dev, Training training) {
    return adapt(RoleLabeller.EMPTY, Method.TARGET_ONLY, Dataset.of(data), training);
  }

  @Override
  public RoleLabeller adapt(
      RoleLabeller prior, List<Sentence> data, List<Sentence> dev, Training training) {
    return adapt(prior, Method.PRIOR, new Dataset(data, List.of(), dev), training);
  }

  @Override
  public boolean supports(Method method) {
    return true;
  }

  @Override
  public RoleLabeller adapt(RoleLabeller prior, Method method, Dataset data, Training training) {
    RoleLabeller labeller = calibrated(prior, method, data, training);
    RoleNetwork network = labeller.inventory().network();
    return network != null && method.usesPrior()
        ? labeller.with(network.adapted(data.train(), training))
        : labeller;
  }

  /**
   * Training and the default method also fit the confidence, on held-out sentences: the dev data, a
   * slice that a large corpus can spare, or a part that a trial run leaves out.
   */
  private static RoleLabeller calibrated(
      RoleLabeller prior, Method method, Dataset data, Training training) {
    if (method != Method.GATED && prior != RoleLabeller.EMPTY) {
      return fit(prior, method, data, training);
    }
    if (!data.dev().isEmpty()) {
      RoleLabeller labeller = fit(prior, method, data, training);
      return labeller.with(prior.calibration().fitted(labeller, data.dev()));
    }
    int predicates = data.train().stream().mapToInt(each -> each.propositions().size()).sum();
    if (predicates < FEW || data.train().size() < TRIAL_FOLDS) {
      return fit(prior, method, data, training);
    }
    boolean spares = predicates >= LARGE;
    int folds = spares ? predicates / SLICE : TRIAL_FOLDS;
    List<Sentence> shuffled = new ArrayList<>(data.train());
    Collections.shuffle(shuffled, new Random(training.seed()));
    Dataset rest = new Dataset(Folds.outside(shuffled, 0, folds), data.source(), List.of());
    RoleLabeller trial = fit(prior, method, rest, spares ? training : training.inBackground());
    return (spares ? trial : fit(prior, method, data, training))
        .with(prior.calibration().fitted(trial, Folds.inside(shuffled, 0, folds)));
  }

  /** The method fits the models of predicates, senses and roles, perhaps at the same time. */
  private static RoleLabeller fit(
      RoleLabeller prior, Method method, Dataset data, Training training) {
    List<Sentence> target = data.train();
    List.of(data.source(), target, data.dev()).forEach(part -> part.forEach(Trees::check));
    List<Frames.Frame> frames =
        training.frames() == null ? List.of() : Frames.read(training.frames());
    boolean otherRoles = method.usesPrior() && prior.inventory().isReplacedBy(target);
    Inventory inventory = prior.inventory().plus(frames, target, otherRoles, training.recipe());
    boolean fresh = prior == RoleLabeller.EMPTY;

    Random random = new Random(training.seed());
    Examples old = new Examples(otherRoles ? List.of() : data.source(), inventory, null, random);
    Examples own =
        new Examples(target, inventory, fresh ? null : new Coverage(target, prior), random);
    Examples held =
        new Examples(data.dev(), inventory, fresh ? null : new Coverage(data.dev(), prior), null);
    if (!fresh) {
      noteGrowth(prior.inventory(), inventory, training.progress());
    }
    Settings settings = training.settings();
    Progress progress = training.progress();
    long seed = training.seed();
    List<Problem> problems =
        List.of(
            new Problem(
                prior.roles(),
                inventory.roles().size(),
                old.roles,
                own.roles,
                held.roles,
                RoleDecoder.labeller(),
                new Schedule(
                    /* c= */ 0.02,
                    /* enough= */ 800,
                    /* usualErrors= */ 0.22,
                    /* newVariance= */ 4,
                    settings,
                    seed),
                progress,
                "srl roles"),
            new Problem(
                prior.senses(),
                RoleLabeller.SENSE_LABELS,
                old.senses,
                own.senses,
                held.senses,
                new Ranker(),
                new Schedule(
                    /* c= */ 0.1,
                    /* enough= */ 300,
                    /* usualErrors= */ 0.15,
                    /* newVariance= */ 1,
                    settings,
                    seed),
                Progress.NONE,
                "srl senses"),
            new Problem(
                prior.predicates(),
                RoleLabeller.PREDICATE_LABELS,
                old.predicates,
                own.predicates,
                held.predicates,
                ChainLabeller.independent(),
                new Schedule(
                    /* c= */ 0.15,
                    /* enough= */ 100,
                    /* usualErrors= */ 0.22,
                    /* newVariance= */ 1,
                    settings,
                    seed),
                Progress.NONE,
                "srl predicates"));
    try (Workers workers = new Workers(Math.min(training.threads(), problems.size()))) {
      // Few predicates have a choice of senses, too few to show that a domain is far. Roles do.
      double shift = otherRoles ? 1 : method.usesPrior() ? FrameShift.distance(prior, target) : 0;
      double far =
          shift < 1 && method.usesPrior() ? Math.max(shift, problems.get(0).distance()) : shift;
      // A handful of examples would only stir the close decisions, and the memory keeps them.
      boolean keepsRoles =
          method == Method.GATED
              && Dataset.isHandful(target)
              && far < FAR_ENOUGH
              && inventory.roles().size() == prior.inventory().roles().size();
      Method forRoles = keepsRoles ? Method.SOURCE_ONLY : otherRoles ? replacing(prior) : method;
      List<DoubleSupplier> distances =
          List.of(
              () -> far,
              () -> far < 1 ? Math.max(far, problems.get(1).distance()) : 1,
              problems.get(2)::distance);
      List<Stack> stacks =
          workers.map(
              problems.size(),
              i ->
                  LinearMethods.fit(
                      i == 0 ? forRoles : method, problems.get(i), distances.get(i), settings));
      return new RoleLabeller(
          inventory, stacks.get(2), stacks.get(1), stacks.get(0), prior.calibration());
    }
  }

  /** Weights for other roles are no prior, but what they predict is still good evidence. */
  private static Method replacing(RoleLabeller prior) {
    return prior.roles().guide() == null ? Method.PRED : Method.TARGET_ONLY;
  }

  private static void noteGrowth(Inventory before, Inventory after, Progress progress) {
    long roles = after.roles().names().stream().filter(role -> before.roles().id(role) < 0).count();
    int rolesets = after.lexicon().size() - before.lexicon().size();
    if (roles + rolesets > 0) {
      progress.note("srl: new roles: " + roles + "; new rolesets: " + rolesets);
    }
  }

  /**
   * The learner's settings for one of the three models.
   *
   * @param c the SVM's C, the weight of one example's loss
   * @param newVariance see {@link Pegasos}
   */
  private record Schedule(
      double c, int enough, double usualErrors, double newVariance, Settings settings, long seed)
      implements Problem.Schedule {
    @Override
    public Pegasos learner(int examples, boolean fromPrior, double fit) {
      double n = Math.max(1, examples);
      // With no prior to fall back on, a few examples have to count for more.
      double boost = fromPrior ? 1 : Math.max(1, Math.min(4, Math.sqrt(enough / n)));
      double lambda = settings.get(LAMBDA);
      return new Pegasos(
          lambda > 0 ? lambda : 1 / (fit * boost * c * n),
          settings.getInt(EPOCHS),
          settings.getInt(BATCH),
          fromPrior || examples < LARGE ? 0 : THRESHOLD,
          seed,
          fromPrior ? newVariance : 1);
    }

    @Override
    public int folds() {
      return settings.getInt(FOLDS);
    }
  }

  @Override
  public RoleLabeller read(SectionReader in) {
    return RoleLabeller.read(in);
  }

  @Override
  public List<Setting> settings() {
    return List.of(LAMBDA, EPOCHS, BATCH, FOLDS, PUBLISHED);
  }
}
