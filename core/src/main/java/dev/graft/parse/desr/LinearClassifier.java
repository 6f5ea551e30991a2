package dev.graft.parse.desr;

import dev.graft.eval.Scorer;
import dev.graft.learn.linear.Criterion;
import dev.graft.learn.linear.LinearModel;
import dev.graft.parse.Parser;
import dev.graft.parse.Scheme;
import dev.graft.parse.transition.Classifier;
import dev.graft.parse.transition.Move;
import dev.graft.parse.transition.TransitionParser;
import dev.graft.stage.Training;
import dev.graft.store.SectionReader;
import dev.graft.store.SectionWriter;
import dev.graft.text.Sentence;
import java.util.List;
import java.util.function.Function;

/**
 * DeSR's MaxEnt or SVM classifier over {@link LinearFeatures}. Moves and labels have different
 * features, so they share one model, whose classes stand for either.
 *
 * @param guided whether its sentences carry another parser's tree; see {@link Reviser}
 */
public record LinearClassifier(
    Family family, boolean guided, Version version, Tags tags, Terms terms, LinearModel model)
    implements Classifier {

  public static final String KIND = "linear";

  /** The kinds of linear classifier. Their numbers are part of the model format. */
  enum Family {
    MAXENT("MaxEnt", Criterion.LOG, false, 1, 1),
    SVM("SVM", Criterion.HINGE, true, 16, 2.5f);

    final String title;
    final Criterion criterion;

    /** Whether it also has the features' pairs. */
    final boolean paired;

    /** See {@link Criterion#descend}. */
    final float unit;

    /** The log-odds that a lead of one unit stands for; the SVM's was fitted on held-out trees. */
    final float nats;

    Family(String title, Criterion criterion, boolean paired, float unit, float nats) {
      this.title = title;
      this.criterion = criterion;
      this.paired = paired;
      this.unit = unit;
      this.nats = nats;
    }
  }

  /** The prior from which a new classifier learns. */
  static LinearClassifier untrained(Family family, boolean guided, Version version) {
    return new LinearClassifier(family, guided, version, Tags.NONE, Terms.NONE, LinearModel.EMPTY);
  }

  boolean isTrained() {
    return model.labels() > 0;
  }

  LinearClassifier with(LinearModel changed) {
    return new LinearClassifier(family, guided, version, tags, terms, changed);
  }

  static int classes(Scheme scheme) {
    return Math.max(Move.COUNT, scheme.size());
  }

  LinearFeatures features(Sentence sentence) {
    return new LinearFeatures(sentence, version, tags, terms, guided);
  }

  @Override
  public Function<List<Sentence>, Scorer> scorers() {
    return new LinearScorer(this, model.labels())::prepare;
  }

  @Override
  public TransitionParser adapt(
      Parser prior, Scheme scheme, List<Sentence> data, List<Sentence> dev, Training training) {
    LinearTraining run = new LinearTraining(scheme, data, training);
    return new TransitionParser(scheme, run.fit(this, run.examples()));
  }

  @Override
  public String describe() {
    return family.title + " of " + model.size() + " weights";
  }

  @Override
  public void write(SectionWriter out) {
    out.writeString(KIND);
    writeWeights(out);
  }

  void writeWeights(SectionWriter out) {
    out.writeBoolean(family == Family.SVM);
    version.write(out);
    tags.write(out);
    terms.write(out);
    model.write(out);
  }

  public static LinearClassifier read(SectionReader in, Scheme scheme, boolean guided) {
    Family family = in.readBoolean() ? Family.SVM : Family.MAXENT;
    LinearClassifier classifier =
        new LinearClassifier(
            family, guided, Version.read(in), Tags.read(in), Terms.read(in), LinearModel.read(in));
    in.require(classifier.model.labels() == classes(scheme), "a classifier lacks labels");
    return classifier;
  }
}
