package dev.graft.tag;

import dev.graft.Gradient;
import dev.graft.Toy;
import dev.graft.ToyEncoder;
import dev.graft.learn.linear.Chain;
import dev.graft.learn.neural.Dense;
import dev.graft.learn.neural.Parameter;
import dev.graft.network.BiLstm;
import dev.graft.network.Noise;
import dev.graft.tag.ClassNetworkLoss.Example;
import dev.graft.text.Sentence;
import it.unimi.dsi.fastutil.longs.Long2IntMap;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class ClassNetworkTest {
  @Test
  void itsGradientIsRightWithSharedPartsAndUnknownClasses() {
    SplittableRandom random = new SplittableRandom(1);
    List<Sentence> data =
        ToyEncoder.encoded(Toy.treebank(5, 1, "obj")).stream()
            .map(ClassNetwork::untagged)
            .sorted(Comparator.comparingInt(Sentence::size).reversed())
            .toList();
    WordClasses classes = WordClasses.EMPTY.plus(List.of("A\tx", "A\ty", "B\ty", "C\tz"));
    Long2IntMap counts = BiLstm.count(data);
    BiLstm context = BiLstm.random(data, counts, 10, 9, 1, random);
    ClassNetwork network =
        new ClassNetwork(
            context,
            Dense.random(context.outputs(), 11, random),
            Parameter.zeros(Parameter.Use.CLASSES, classes.parts(), 11));
    Noise noise = Noise.of(0.1, context.vocabulary(), counts, random);
    Gradient.check(
        network.parameters(),
        new ClassNetworkLoss(network, classes, noise),
        data.stream()
            .map(
                s -> new Example(s, random.ints(s.size(), Chain.UNKNOWN, classes.size()).toArray()))
            .toList());
  }
}
