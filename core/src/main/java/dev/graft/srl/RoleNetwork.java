package dev.graft.srl;

import static java.util.Objects.requireNonNull;

import dev.graft.eval.Counts;
import dev.graft.learn.Labels;
import dev.graft.neural.NetworkSettings;
import dev.graft.neural.NetworkTraining;
import dev.graft.neural.Objective;
import dev.graft.neural.Sharing;
import dev.graft.neural.Trunk;
import dev.graft.neural.TrunkPass;
import dev.graft.neural.Vectors;
import dev.graft.stage.Dataset;
import dev.graft.stage.Recipe;
import dev.graft.stage.Training;
import dev.graft.store.SectionReader;
import dev.graft.store.SectionWriter;
import dev.graft.text.GivenSpans;
import dev.graft.text.Sentence;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The role labeller's heads on a shared trunk. They see no tree, so they err elsewhere than the
 * linear models, which take their {@link HeadScores} as features. Adaptation changes only the head
 * for edges.
 *
 * @param edges null if the training data had no spans
 */
public record RoleNetwork(
    Trunk trunk, PredicateHead predicates, RoleHead roles, @Nullable EdgeHead edges) {
  private static final NetworkSettings EDGES = NetworkSettings.of("srl spans");

  /** The share of edges, and the few more, that the head may miss under its own conventions. */
  private static final double USUAL_MISSES = 0.1;

  private static final int BY_CHANCE = 3;

  /** The heads, and then a labeller over them, for the gold sentences of a run. */
  public static Sharing share(NetworkTraining run, List<Sentence> gold, Training training) {
    int inputs = run.trunk.outputs();
    int few = Math.max(1, run.recipe.labelUnits() * 2 / 3);
    SenseLexicon lexicon =
        SenseLexicon.EMPTY.plus(
            training.frames() == null ? List.of() : Frames.read(training.frames()), List.of());
    PredicateHead predicates = PredicateHead.random(inputs, few, run.random);
    RoleHead roles = RoleHead.random(inputs, run.recipe.roleUnits(), gold, lexicon, run.random);
    EdgeHead edges =
        gold.stream().anyMatch(GivenSpans::hasAny)
            ? EdgeHead.random(inputs, few, run.random)
            : null;
    List<Objective> objectives =
        new ArrayList<>(List.of(predicates.objective(gold), roles.objective(gold, lexicon)));
    if (edges != null) {
      objectives.add(edges.objective(gold));
    }
    RoleNetwork network = new RoleNetwork(run.trunk, predicates, roles, edges);
    return new Sharing(objectives, heldOut -> Counts.ZERO, data -> network.advise(data, training));
  }

  /**
   * The linear models learn without the votes, which on the network's own training data are nearly
   * always right. The votes then get fixed weights.
   */
  private RoleLabeller advise(Dataset data, Training training) {
    RoleLabeller linear = new SrlLearner().train(data.train(), data.dev(), training);
    RoleLabeller advised = advise(linear);
    return advised.with(Calibration.USUAL.fitted(advised, data.dev()));
  }

  private RoleLabeller advise(RoleLabeller linear) {
    Labels known = linear.inventory().roles();
    int[] labels = roles.labels().names().stream().mapToInt(known::id).toArray();
    return new RoleLabeller(
        linear.inventory().with(this),
        HeadScores.weighed(linear.predicates(), new int[] {0, 1}),
        linear.senses(),
        HeadScores.weighed(linear.roles(), labels),
        linear.calibration());
  }

  /**
   * These heads after the one for edges has learnt some spans, if those follow other conventions.
   */
  RoleNetwork adapted(List<Sentence> data, Training training) {
    List<Sentence> spans = data.stream().filter(GivenSpans::hasAny).toList();
    if (edges == null || spans.isEmpty()) {
      return this;
    }
    List<Boolean> misses =
        spans.stream().flatMap(each -> requireNonNull(read(each).edges).misses(each)).toList();
    double errors = Collections.frequency(misses, true);
    if (errors <= BY_CHANCE + USUAL_MISSES * misses.size()) {
      return this;
    }
    double words = spans.stream().mapToLong(Sentence::size).sum();
    NetworkTraining run =
        new NetworkTraining(
            Recipe.Network.JOINT,
            EDGES,
            trunk,
            Trunk.untagged(spans),
            List.of(),
            training,
            errors / words);
    EdgeHead head = new EdgeHead(edges.layers().copy());
    run.run(List.of(head.objective(spans)), heldOut -> Counts.ZERO);
    return new RoleNetwork(trunk, predicates, roles, head);
  }

  /** The heads, prepared for one sentence. */
  record Reading(
      PredicateHead.Scorer predicates, RoleHead.Scorer roles, EdgeHead.@Nullable Scorer edges) {}

  Reading read(Sentence sentence) {
    Vectors vectors = new TrunkPass(trunk).forward(List.of(sentence));
    return new Reading(
        predicates.new Scorer(vectors),
        roles.new Scorer(vectors, sentence.size()),
        edges == null ? null : edges.new Scorer(vectors));
  }

  void write(SectionWriter out) {
    trunk.write(out);
    predicates.write(out);
    roles.write(out);
    out.writeOptional(edges, EdgeHead::write);
  }

  static RoleNetwork read(SectionReader in) {
    Trunk trunk = Trunk.read(in, true);
    int inputs = trunk.outputs();
    return new RoleNetwork(
        trunk,
        PredicateHead.read(in, inputs),
        RoleHead.read(in, inputs),
        in.readBoolean() ? EdgeHead.read(in, inputs) : null);
  }
}
