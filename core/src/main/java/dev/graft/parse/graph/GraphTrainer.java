package dev.graft.parse.graph;

import dev.graft.neural.NetworkTraining;
import dev.graft.neural.Sharing;
import dev.graft.parse.DomainShift;
import dev.graft.parse.Example;
import dev.graft.parse.Parser;
import dev.graft.parse.ReversedParser;
import dev.graft.parse.Scheme;
import dev.graft.parse.combine.CombinedParser;
import dev.graft.parse.transition.Mlp;
import dev.graft.stage.Recipe;
import dev.graft.stage.Training;
import dev.graft.text.Sentence;
import java.util.List;

/** Trains and adapts the {@link GraphParser}, whose two heads share a trunk. */
public final class GraphTrainer {
  private GraphTrainer() {}

  public static Parser train(List<Sentence> data, List<Sentence> dev, Training training) {
    CombinedParser.Fit adviser =
        (i, own) ->
            i == 0
                ? Mlp.train(data, dev, own)
                : new ReversedParser(
                    Mlp.train(ReversedParser.reverse(data), ReversedParser.reverse(dev), own));
    List<Parser> advisers = CombinedParser.fit(2, training, adviser).members();
    return train(Recipe.Network.ARCS, data, dev, training, advisers);
  }

  /** A small network without advisers, which trains as quickly as the fast profile. */
  public static GraphParser sketch(List<Sentence> data, Training training) {
    return train(Recipe.Network.SKETCH, data, List.of(), training, List.of());
  }

  private static GraphParser train(
      Recipe.Network network,
      List<Sentence> data,
      List<Sentence> dev,
      Training training,
      List<Parser> advisers) {
    NetworkTraining run =
        new NetworkTraining(network, Parser.SETTINGS, fitting(data), fitting(dev), training);
    Scheme scheme = Scheme.EMPTY.plus(data);
    int inputs = run.trunk.outputs();
    ArcHead arcs = ArcHead.random(inputs, run.recipe.hidden(), run.random);
    RelationHead relations =
        RelationHead.random(inputs, run.recipe.labelUnits(), scheme.size(), run.random);
    return fit(scheme, arcs, relations, run, advisers, training.recipe().advice());
  }

  /** Heads on a shared trunk, for the gold sentences of a run. They need no advisers. */
  public static Sharing share(NetworkTraining run, List<Sentence> gold) {
    Scheme scheme = Scheme.EMPTY.plus(gold);
    int inputs = run.trunk.outputs();
    ArcHead arcs = ArcHead.random(inputs, run.recipe.hidden(), run.random);
    RelationHead relations =
        RelationHead.random(inputs, run.recipe.labelUnits(), scheme.size(), run.random);
    List<Example> examples = gold.stream().map(each -> Example.of(each, scheme)).toList();
    GraphParser parser = new GraphParser(scheme, run.trunk, arcs, relations, List.of(), 0);
    return new Sharing(
        List.of(arcs.objective(examples), relations.objective(scheme, examples)),
        parser::accuracy,
        data -> parser.calibrated(data.dev()));
  }

  static GraphParser adapt(
      GraphParser prior, List<Sentence> data, List<Sentence> dev, Training training) {
    Scheme scheme = prior.scheme.plus(data);
    DomainShift shift = DomainShift.of(prior, prior.scheme.size(), scheme, data);
    NetworkTraining run =
        new NetworkTraining(
            Recipe.Network.ARCS,
            Parser.SETTINGS,
            prior.trunk,
            fitting(data),
            fitting(dev),
            training,
            shift.errorRate());
    CombinedParser.Fit adviser = (i, own) -> prior.advisers.get(i).adapt(data, dev, own);
    List<Parser> advisers = CombinedParser.fit(prior.advisers.size(), training, adviser).members();
    RelationHead relations = prior.relationHead.grown(shift.standIns());
    return fit(scheme, prior.arcHead.copy(), relations, run, advisers, prior.adviceWeight);
  }

  private static GraphParser fit(
      Scheme scheme,
      ArcHead arcs,
      RelationHead relations,
      NetworkTraining run,
      List<Parser> advisers,
      float advice) {
    List<Example> examples = run.data.stream().map(each -> Example.of(each, scheme)).toList();
    run.run(
        List.of(arcs.objective(examples), relations.objective(scheme, examples)),
        new GraphParser(scheme, run.trunk, arcs, relations, List.of(), 0)::accuracy);
    return new GraphParser(scheme, run.trunk, arcs, relations, advisers, advice);
  }

  private static List<Sentence> fitting(List<Sentence> sentences) {
    return sentences.stream().filter(sentence -> sentence.size() <= GraphParser.MAX_WORDS).toList();
  }
}
