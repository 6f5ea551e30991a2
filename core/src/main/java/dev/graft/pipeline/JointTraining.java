package dev.graft.pipeline;

import static java.util.Objects.requireNonNull;

import dev.graft.eval.Counts;
import dev.graft.neural.NetworkSettings;
import dev.graft.neural.NetworkTraining;
import dev.graft.neural.Sharing;
import dev.graft.neural.Trunk;
import dev.graft.parse.Parser;
import dev.graft.parse.graph.GraphTrainer;
import dev.graft.srl.RoleNetwork;
import dev.graft.stage.Dataset;
import dev.graft.stage.Recipe;
import dev.graft.stage.Stage;
import dev.graft.stage.Training;
import dev.graft.tag.TaggerLearner;
import dev.graft.text.Sentence;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Trains one trunk under the heads of all a new model's stages. It reads only the words, so no head
 * waits for another's output, and nothing is jackknifed.
 */
final class JointTraining {
  private final Map<StageKind, Sharing> shares = new EnumMap<>(StageKind.class);

  /** What the stages go on to learn from. Its dev part is what the network has not seen. */
  final Dataset data;

  JointTraining(Set<StageKind> stages, Dataset input, Training training) {
    List<Sentence> bare = new ArrayList<>(Trunk.untagged(input.train()));
    IdentityHashMap<Sentence, Sentence> gold = new IdentityHashMap<>();
    for (int i = 0; i < bare.size(); i++) {
      // The comments say which sentences are marked only in part.
      bare.set(i, bare.get(i).toBuilder().comments(input.train().get(i).comments()).build());
      gold.put(bare.get(i), input.train().get(i));
    }
    input.dev().forEach(each -> gold.put(each, each));
    NetworkSettings settings = Parser.SETTINGS.reportedAs("network");
    NetworkTraining run =
        new NetworkTraining(Recipe.Network.JOINT, settings, bare, input.dev(), training);
    data =
        new Dataset(
            run.data.stream().map(each -> requireNonNull(gold.get(each))).toList(),
            input.source(),
            run.heldOut.stream().map(each -> requireNonNull(gold.get(each))).toList());
    for (StageKind kind : stages) {
      List<Sentence> own =
          data.train().stream()
              .map(each -> teaches(kind, each) ? each : Trunk.untagged(List.of(each)).get(0))
              .toList();
      switch (kind) {
        case TOKENIZE -> {}
        case TAG -> shares.put(kind, TaggerLearner.share(run, own, training));
        case PARSE -> shares.put(kind, GraphTrainer.share(run, own));
        case SRL -> shares.put(kind, RoleNetwork.share(run, own, training));
      }
    }
    run.run(
        shares.values().stream().flatMap(share -> share.objectives().stream()).toList(),
        some -> judge(some.stream().map(each -> requireNonNull(gold.get(each))).toList()));
  }

  /** Whether a model's recipe has a shared trunk, and no stage that would read it exists yet. */
  static boolean suits(Model model) {
    return model.recipe().has(Recipe.Network.JOINT)
        && Set.of(StageKind.TOKENIZE).containsAll(model.stages());
  }

  private static boolean teaches(StageKind kind, Sentence sentence) {
    return !kind.labelled(List.of(sentence)).isEmpty();
  }

  private Counts judge(List<Sentence> heldOut) {
    return shares.entrySet().stream()
        .map(share -> share.getValue().judge().apply(share.getKey().labelled(heldOut)))
        .reduce(Counts.ZERO, Counts::plus);
  }

  /** One of the stages, from its labelled part of {@link #data} as earlier stages annotate it. */
  Stage stage(StageKind kind, Dataset input) {
    return requireNonNull(shares.get(kind)).stage().apply(input);
  }
}
