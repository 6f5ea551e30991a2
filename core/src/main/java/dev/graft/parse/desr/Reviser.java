package dev.graft.parse.desr;

import dev.graft.eval.Scorer;
import dev.graft.parse.Example;
import dev.graft.parse.Parser;
import dev.graft.parse.ReversedParser;
import dev.graft.parse.Scheme;
import dev.graft.parse.transition.Classifier;
import dev.graft.parse.transition.TransitionParser;
import dev.graft.stage.Request;
import dev.graft.stage.Training;
import dev.graft.store.SectionReader;
import dev.graft.store.SectionWriter;
import dev.graft.text.Sentence;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Reverse revision (Attardi and Dell'Orletta 2009): a classifier that takes hints from the tree of
 * a first pass, which reads the sentence the other way. That pass is weak on purpose: it errs even
 * on its own training data, so the second learns when to doubt it.
 */
public record Reviser(Scheme scheme, LinearClassifier first, LinearClassifier second)
    implements Classifier {

  public static final String KIND = "reviser";

  /** The prior from which a new reviser learns: an SVM, guided by MaxEnt. */
  static Reviser untrained(Version version) {
    return new Reviser(
        Scheme.EMPTY,
        LinearClassifier.untrained(LinearClassifier.Family.MAXENT, false, version),
        LinearClassifier.untrained(LinearClassifier.Family.SVM, true, version));
  }

  private static List<Sentence> guide(
      Scheme scheme, LinearClassifier first, List<Sentence> sentences) {
    return new ReversedParser(new TransitionParser(scheme, first))
        .annotate(sentences, Request.DEFAULT);
  }

  @Override
  public Function<List<Sentence>, Scorer> scorers() {
    return second.scorers().compose(sentences -> guide(scheme, first, sentences));
  }

  @Override
  public TransitionParser adapt(
      Parser prior, Scheme grown, List<Sentence> data, List<Sentence> dev, Training training) {
    LinearTraining firstRun =
        new LinearTraining(grown, ReversedParser.reverse(data), training.inBackground());
    LinearClassifier newFirst = firstRun.fit(first, firstRun.examples());

    LinearTraining run = new LinearTraining(grown, data, training);
    List<Example> gold = run.examples();
    List<Sentence> hints = guide(grown, newFirst, gold.stream().map(Example::sentence).toList());
    List<Example> examples =
        IntStream.range(0, gold.size())
            .mapToObj(i -> new Example(hints.get(i), gold.get(i).heads(), gold.get(i).labels()))
            .toList();
    return new TransitionParser(grown, new Reviser(grown, newFirst, run.fit(second, examples)));
  }

  @Override
  public String describe() {
    return "%s, revising %s that reads the other way (%s)"
        .formatted(second.describe(), first.describe(), second.version().describe());
  }

  @Override
  public void write(SectionWriter out) {
    out.writeString(KIND);
    first.writeWeights(out);
    second.writeWeights(out);
  }

  public static Reviser read(SectionReader in, Scheme scheme) {
    return new Reviser(
        scheme, LinearClassifier.read(in, scheme, false), LinearClassifier.read(in, scheme, true));
  }
}
