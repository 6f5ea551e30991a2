package dev.graft.parse.desr;

import dev.graft.learn.linear.FeatureBuffer;
import dev.graft.learn.linear.Pairs;
import dev.graft.learn.linear.Weights;
import dev.graft.parse.transition.Classifier;
import dev.graft.parse.transition.Configuration;
import dev.graft.parse.transition.Move;
import dev.graft.text.Sentence;
import java.util.List;

/** Scores configurations for a {@link LinearClassifier}, and keeps what training needs of them. */
final class LinearScorer implements Classifier.Scorer {
  final FeatureBuffer moveFeatures = new FeatureBuffer();
  final FeatureBuffer labelFeatures = new FeatureBuffer();

  // The weights' own sums; the parse loop gets them in nats.
  final float[] moveSums;
  final float[] labelSums;

  Weights weights;

  private final LinearClassifier classifier;
  private final float[] moves = new float[Move.COUNT];
  private final float[] labels;
  private List<LinearFeatures> prepared = List.of();
  private int sentence;
  private Configuration state = new Configuration(0, true);

  /** The weights may be swapped for others, with no more than {@code classes} labels. */
  LinearScorer(LinearClassifier classifier, int classes) {
    this.classifier = classifier;
    weights = classifier.model();
    moveSums = new float[classes];
    labelSums = new float[classes];
    labels = new float[classes];
  }

  Classifier.Scorer prepare(List<Sentence> sentences) {
    prepared = sentences.stream().map(classifier::features).toList();
    return this;
  }

  @Override
  public void enter(int sentence, Configuration state) {
    this.sentence = sentence;
    this.state = state;
    prepared.get(sentence).move(state, moveFeatures);
  }

  @Override
  public float[] moves() {
    return score(moveFeatures, LinearFeatures.MOVE_CORE, moveSums, moves);
  }

  @Override
  public float[] labels(Move arc) {
    prepared.get(sentence).label(state, arc, labelFeatures);
    return score(labelFeatures, LinearFeatures.LABEL_CORE, labelSums, labels);
  }

  private float[] score(FeatureBuffer features, int core, float[] sums, float[] nats) {
    if (classifier.family().paired) {
      Pairs.add(features, core);
    }
    weights.score(features, 0, features.size(), null, sums);
    float scale = classifier.family().nats / classifier.family().unit;
    for (int i = 0; i < nats.length; i++) {
      nats[i] = scale * sums[i];
    }
    return nats;
  }
}
