package dev.graft.tag;

import dev.graft.eval.Counts;
import dev.graft.neural.NetworkSettings;
import dev.graft.neural.NetworkTraining;
import dev.graft.neural.Trunk;
import dev.graft.stage.Recipe;
import dev.graft.stage.Training;
import dev.graft.store.SectionReader;
import dev.graft.store.SectionWriter;
import dev.graft.text.Sentence;
import java.util.List;

/**
 * A network's view of each word's class: a {@link TagHead} on a shared trunk, or one of its own.
 */
record ClassNetwork(Trunk trunk, TagHead head) {
  static final NetworkSettings SETTINGS = NetworkSettings.of("tag.network");

  static ClassNetwork train(
      List<Sentence> data, List<int[]> gold, WordClasses classes, Training training) {
    NetworkTraining run =
        new NetworkTraining(Recipe.Network.TAGS, SETTINGS, Trunk.untagged(data), null, training);
    TagHead head = TagHead.random(run.trunk.outputs(), run.recipe.hidden(), classes, run.random);
    return fit(run, head, classes, gold);
  }

  /** The classes are this network's, grown by the data, on which its tagger errs at this rate. */
  ClassNetwork adapt(
      List<Sentence> data,
      List<int[]> gold,
      WordClasses classes,
      double errorRate,
      Training training) {
    NetworkTraining run =
        new NetworkTraining(
            Recipe.Network.TAGS,
            SETTINGS,
            trunk,
            Trunk.untagged(data),
            List.of(),
            training,
            errorRate);
    return fit(run, head.grown(classes), classes, gold);
  }

  private static ClassNetwork fit(
      NetworkTraining run, TagHead head, WordClasses classes, List<int[]> gold) {
    run.run(List.of(head.objective(classes, gold)), heldOut -> Counts.ZERO);
    return new ClassNetwork(run.trunk, head);
  }

  void write(SectionWriter out) {
    trunk.write(out);
    head.write(out);
  }

  static ClassNetwork read(SectionReader in, WordClasses classes) {
    Trunk trunk = Trunk.read(in, in.version() > 4);
    return new ClassNetwork(trunk, TagHead.read(in, trunk.outputs(), classes));
  }
}
