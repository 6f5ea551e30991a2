package dev.graft.parse;

import dev.graft.Gradient;
import dev.graft.Toy;
import dev.graft.ToyEncoder;
import dev.graft.learn.Progress;
import dev.graft.network.BiLstm;
import dev.graft.network.Noise;
import dev.graft.parse.graph.Biaffine;
import dev.graft.parse.graph.BiaffineLoss;
import dev.graft.parse.transition.Mlp;
import dev.graft.parse.transition.MlpLoss;
import dev.graft.text.Sentence;
import it.unimi.dsi.fastutil.longs.Long2IntMap;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class GradientTest {
  private final List<Sentence> data =
      ToyEncoder.encoded(Toy.treebank(5, 1, "obj")).stream()
          .sorted(Comparator.comparingInt(Sentence::size).reversed())
          .toList();
  private final SplittableRandom random = new SplittableRandom(1);
  private final Scheme scheme = Scheme.EMPTY.plus(data);
  private final Long2IntMap counts = BiLstm.count(data);
  private final BiLstm context = BiLstm.random(data, counts, 10, 9, 2, random);
  private final Noise noise = Noise.of(0.1, context.vocabulary(), counts, random);
  private final List<Example> examples = Example.reachable(data, scheme, Progress.NONE);

  @Test
  void ofTheMlp() {
    Mlp mlp = Mlp.random(context, 11, scheme.size(), random);
    Gradient.check(mlp.parameters(), new MlpLoss(mlp, scheme, noise), examples);
  }

  @Test
  void ofTheBiaffineScorer() {
    Biaffine network = Biaffine.random(context, 12, 11, scheme.size(), random);
    Gradient.check(network.parameters(), new BiaffineLoss(network, scheme, noise), examples);
  }
}
