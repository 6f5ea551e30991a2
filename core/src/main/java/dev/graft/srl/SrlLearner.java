package dev.graft.srl;

import dev.graft.learn.Setting;
import dev.graft.learn.Settings;
import dev.graft.learn.Workers;
import dev.graft.learn.linear.Chain;
import dev.graft.learn.linear.ChainLabeller;
import dev.graft.learn.linear.Decoder;
import dev.graft.learn.linear.Pegasos;
import dev.graft.learn.linear.Problem;
import dev.graft.learn.linear.Ranker;
import dev.graft.learn.linear.Stack;
import dev.graft.stage.Learner;
import dev.graft.stage.Training;
import dev.graft.store.SectionReader;
import dev.graft.text.Sentence;
import dev.graft.text.Trees;
import java.util.List;
import java.util.Random;
import java.util.function.Function;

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
          "srl.epochs",
          0,
          0,
          10_000,
          "passes over the n examples, so T = epochs * n / batch; 0 sets it from n");
  public static final Setting BATCH =
      new Setting("srl.batch", 4, 1, 100_000, "examples in each step, the paper's k");

  /** Smaller weights are dropped from a new model, which shrinks it at no cost in accuracy. */
  private static final float THRESHOLD = 0.01f;

  private static final int DEFAULT_EPOCHS = 10;

  @Override
  public boolean hasLabels(Sentence sentence) {
    boolean parsed = false;
    for (int id = 1; id <= sentence.size(); id++) {
      parsed |= sentence.head(id) != Sentence.NO_HEAD;
    }
    return parsed && sentence.hasRoles();
  }

  @Override
  public RoleLabeller train(List<Sentence> data, List<Sentence> dev, Training training) {
    return adapt(RoleLabeller.EMPTY, List.of(), data, List.of(), training, Problem::solve);
  }

  @Override
  public RoleLabeller adapt(
      RoleLabeller prior, List<Sentence> data, List<Sentence> dev, Training training) {
    return adapt(prior, List.of(), data, dev, training, Problem::solve);
  }

  /**
   * Adapts by any method that can fit a linear model. It is called for the models of predicates,
   * senses and roles, perhaps at the same time.
   *
   * @param source sentences that the prior was trained on, or none
   */
  public RoleLabeller adapt(
      RoleLabeller prior,
      List<Sentence> source,
      List<Sentence> target,
      List<Sentence> dev,
      Training training,
      Function<Problem, Stack> method) {
    List.of(source, target, dev).forEach(data -> data.forEach(Trees::check));
    List<Frames.Frame> frames =
        training.frames() == null ? List.of() : Frames.read(training.frames());
    Inventory inventory = prior.inventory().plus(frames, target);
    boolean fresh = prior == RoleLabeller.EMPTY;
    Coverage coverage = fresh ? Coverage.COMPLETE : Coverage.of(target, prior);
    Random random = new Random(training.seed());
    Examples old = new Examples(source, inventory, Coverage.COMPLETE, random);
    Examples own = new Examples(target, inventory, coverage, random);
    Examples held = new Examples(dev, inventory, coverage, null);
    List<Task> tasks =
        List.of(
            new Task(
                "roles",
                prior.roles(),
                inventory.roles().size(),
                e -> e.roles,
                RoleDecoder.labeller(),
                0.02),
            new Task(
                "senses",
                prior.senses(),
                RoleLabeller.SENSE_LABELS,
                e -> e.senses,
                new Ranker(),
                0.1),
            new Task(
                "predicates",
                prior.predicates(),
                RoleLabeller.PREDICATE_LABELS,
                e -> e.predicates,
                ChainLabeller.independent(),
                0.15));
    try (Workers workers = new Workers(Math.min(training.threads(), tasks.size()))) {
      List<Stack> stacks =
          workers.map(
              tasks.size(), i -> method.apply(tasks.get(i).problem(old, own, held, training)));
      return new RoleLabeller(inventory, stacks.get(2), stacks.get(1), stacks.get(0));
    }
  }

  /**
   * One of the three models.
   *
   * @param c the SVM's C, the weight of one example's loss
   */
  private record Task(
      String name,
      Stack prior,
      int labels,
      Function<Examples, List<Chain>> examples,
      Decoder decoder,
      double c) {

    Problem problem(Examples source, Examples target, Examples dev, Training training) {
      Settings settings = training.settings();
      Problem.Schedule schedule =
          (n, fromPrior, fit) -> {
            double lambda = settings.get(LAMBDA);
            int epochs = settings.getInt(EPOCHS);
            return new Pegasos(
                lambda > 0 ? lambda : 1 / (fit * c * Math.max(1, n)),
                epochs > 0 ? epochs : DEFAULT_EPOCHS,
                settings.getInt(BATCH),
                fromPrior ? 0 : THRESHOLD,
                training.seed());
          };
      return new Problem(
          prior,
          labels,
          examples.apply(source),
          examples.apply(target),
          examples.apply(dev),
          decoder,
          schedule,
          training.progress(),
          "srl " + name);
    }
  }

  @Override
  public RoleLabeller read(SectionReader in) {
    return RoleLabeller.read(in);
  }

  @Override
  public List<Setting> settings() {
    return List.of(LAMBDA, EPOCHS, BATCH);
  }
}
