package dev.graft.tag;

import dev.graft.learn.neural.Buffer;
import dev.graft.learn.neural.Dense;
import dev.graft.learn.neural.Parameter;
import dev.graft.learn.neural.Parameter.Use;
import dev.graft.learn.neural.Rectified;
import dev.graft.math.Softmax;
import dev.graft.network.BiLstm;
import dev.graft.network.BiLstmPass;
import dev.graft.network.Noise;
import dev.graft.store.SectionReader;
import dev.graft.store.SectionWriter;
import dev.graft.text.Column;
import dev.graft.text.Sentence;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/**
 * The encoder profile's view of each word's class: a softmax over a BiLSTM. A class scores the sum
 * of its UPOS's score and its XPOS's, so that a rare pair learns from common ones.
 *
 * @param parts the output layer, with a row for each of the classes' parts
 */
record ClassNetwork(BiLstm context, Dense hidden, Parameter parts) {
  List<Parameter> parameters() {
    List<Parameter> all = new ArrayList<>(context.parameters());
    all.addAll(hidden.parameters());
    all.add(parts);
    return all;
  }

  /** What the network may see of a sentence: none of the columns that the tagger fills. */
  static Sentence untagged(Sentence sentence) {
    return Sentence.of(sentence.column(Column.FORM)).vectors(sentence.vectors()).build();
  }

  /** One thread's forward pass. What it last computed is open to {@link ClassNetworkLoss}. */
  static final class Scorer {
    final BiLstmPass context;
    final Rectified hidden;
    float[] states = new float[0];

    private final ClassNetwork network;
    private final WordClasses classes;
    private final Buffer sums = new Buffer();
    private final Buffer partScores = new Buffer();
    private final float[] probabilities;

    Scorer(ClassNetwork network, WordClasses classes, Noise noise) {
      this.network = network;
      this.classes = classes;
      context = new BiLstmPass(network.context, noise);
      hidden = new Rectified(network.hidden.outputs());
      probabilities = new float[classes.size()];
    }

    /** Reads a few {@link #untagged} sentences, of which the longest is first. */
    void prepare(List<Sentence> sentences, SplittableRandom random) {
      states = context.forward(sentences, random);
      network.hidden.forward(context.rows(), states, sums);
    }

    /** The probability of each class for a word; the caller may change the array. */
    float[] probabilities(int sentence, int id) {
      float[] sum = hidden.clear();
      System.arraycopy(sums.values(), context.row(sentence, id) * sum.length, sum, 0, sum.length);
      hidden.activate();
      float[] scores = hidden.scores(network.parts, partScores);
      for (int label = 0; label < probabilities.length; label++) {
        int[] parts = classes.partsOf(label);
        probabilities[label] = scores[parts[0]] + scores[parts[1]];
      }
      Softmax.apply(probabilities, probabilities.length);
      return probabilities;
    }
  }

  void write(SectionWriter out) {
    context.write(out);
    hidden.write(out);
    parts.write(out);
  }

  static ClassNetwork read(SectionReader in, WordClasses classes) {
    BiLstm context = BiLstm.read(in);
    Dense hidden = Dense.read(in, context.outputs());
    return new ClassNetwork(
        context, hidden, Parameter.read(in, Use.CLASSES, classes.parts(), hidden.outputs()));
  }
}
