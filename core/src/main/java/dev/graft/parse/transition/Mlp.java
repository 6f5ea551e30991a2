package dev.graft.parse.transition;

import dev.graft.eval.Scorer;
import dev.graft.neural.Dropout;
import dev.graft.neural.NetworkTraining;
import dev.graft.neural.Trunk;
import dev.graft.neural.TrunkPass;
import dev.graft.parse.DomainShift;
import dev.graft.parse.Example;
import dev.graft.parse.Parser;
import dev.graft.parse.Scheme;
import dev.graft.stage.Recipe;
import dev.graft.stage.Training;
import dev.graft.store.SectionReader;
import dev.graft.store.SectionWriter;
import dev.graft.text.Sentence;
import java.util.List;
import java.util.function.Function;

/** The fast profile's classifier: a {@link TransitionHead} on a trunk of its own. */
public record Mlp(Trunk trunk, TransitionHead head) implements Classifier {
  public static final String KIND = "mlp";

  public static TransitionParser train(List<Sentence> data, List<Sentence> dev, Training training) {
    NetworkTraining run =
        new NetworkTraining(Recipe.Network.TRANSITIONS, Parser.SETTINGS, data, dev, training);
    Scheme scheme = Scheme.EMPTY.plus(data);
    TransitionHead head =
        TransitionHead.random(run.trunk.outputs(), run.recipe.hidden(), scheme.size(), run.random);
    return fit(scheme, head, run, training).calibrated(run.heldOut);
  }

  @Override
  public TransitionParser adapt(
      Parser prior, Scheme scheme, List<Sentence> data, List<Sentence> dev, Training training) {
    DomainShift shift = DomainShift.of(prior, head.left().rows(), scheme, data);
    NetworkTraining run =
        new NetworkTraining(
            Recipe.Network.TRANSITIONS,
            Parser.SETTINGS,
            trunk,
            data,
            dev,
            training,
            shift.errorRate());
    return fit(scheme, head.grown(shift.standIns()), run, training);
  }

  private static TransitionParser fit(
      Scheme scheme, TransitionHead head, NetworkTraining run, Training training) {
    TransitionParser parser = new TransitionParser(scheme, new Mlp(run.trunk, head));
    List<Example> examples = Oracle.reachable(run.data, scheme, training.progress());
    run.run(List.of(head.objective(scheme, examples)), parser::accuracy);
    return parser;
  }

  @Override
  public Function<List<Sentence>, Scorer> scorers() {
    TrunkPass pass = new TrunkPass(trunk);
    TransitionHead.Scorer scorer = new TransitionHead.Scorer(head);
    return sentences -> scorer.prepare(pass.forward(sentences), Dropout.NONE);
  }

  @Override
  public int vocabularySize() {
    return trunk.vocabularySize();
  }

  @Override
  public String describe() {
    return "MLP of " + head.units() + " units over a " + trunk.describe();
  }

  @Override
  public void write(SectionWriter out) {
    out.writeString(KIND);
    trunk.write(out);
    head.write(out);
  }

  public static Mlp read(SectionReader in, int labels) {
    Trunk trunk = Trunk.read(in, in.version() > 2);
    return new Mlp(trunk, TransitionHead.read(in, trunk.outputs(), labels));
  }
}
