package dev.graft.parse.graph;

import static java.util.Objects.requireNonNull;

import dev.graft.eval.Scorer;
import dev.graft.math.Softmax;
import dev.graft.math.SpanningTree;
import dev.graft.neural.Dropout;
import dev.graft.neural.Trunk;
import dev.graft.neural.TrunkPass;
import dev.graft.neural.Vectors;
import dev.graft.parse.Parser;
import dev.graft.parse.Scheme;
import dev.graft.parse.Tree;
import dev.graft.parse.transition.ConfidenceTracker;
import dev.graft.stage.Request;
import dev.graft.stage.Training;
import dev.graft.store.SectionReader;
import dev.graft.store.SectionWriter;
import dev.graft.text.Confidence;
import dev.graft.text.Sentence;
import dev.graft.text.Trees;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * The accurate profile: the best spanning tree over an {@link ArcHead}'s arcs, mixed with those of
 * transition parsers that read the sentence from either end. The two families make different errors
 * (McDonald and Nivre 2007).
 */
public final class GraphParser implements Parser {
  public static final String KIND = "graph";

  /** Scoring every arc is quadratic, so a longer sentence is left to the first adviser. */
  static final int MAX_WORDS = 400;

  /** A less likely head is not worth labelling, as it will hardly win. */
  private static final float CONTENDER = 0.05f;

  final Scheme scheme;
  final Trunk trunk;
  final ArcHead arcHead;
  final RelationHead relationHead;
  final List<Parser> advisers;

  /** The weight of an adviser's arc, against 1 for the network's. */
  final float adviceWeight;

  /** Without advisers, as in training, it leaves a sentence that is too long as it is. */
  GraphParser(
      Scheme scheme,
      Trunk trunk,
      ArcHead arcHead,
      RelationHead relationHead,
      List<Parser> advisers,
      float adviceWeight) {
    this.scheme = scheme;
    this.trunk = trunk;
    this.arcHead = arcHead;
    this.relationHead = relationHead;
    this.advisers = List.copyOf(advisers);
    this.adviceWeight = adviceWeight;
  }

  /** The probability of each label for an arc of the sentence in hand. */
  private interface Relations {
    float[] labels(int word, int head);
  }

  @Override
  public List<Sentence> annotate(List<Sentence> batch, Request request) {
    Request confident = new Request(request.keep(), false, true);
    List<List<Sentence>> advice =
        advisers.stream().map(adviser -> adviser.annotate(batch, confident)).toList();

    TrunkPass pass = new TrunkPass(trunk);
    ArcHead.Scorer scorer = arcHead.new Scorer();
    RelationHead.Labeller labeller = relationHead.new Labeller(scheme);
    Sentence[] parsed = new Sentence[batch.size()];
    for (List<Integer> run : Trunk.runs(batch, MAX_WORDS)) {
      Vectors vectors = pass.forward(run.stream().map(batch::get).toList());
      scorer.prepare(vectors, Dropout.NONE);
      labeller.prepare(vectors, Dropout.NONE);
      for (int s = 0; s < run.size(); s++) {
        int place = s;
        int index = run.get(s);
        scorer.enter(s, batch.get(index).size());
        parsed[index] =
            parse(
                scorer,
                (word, head) -> labeller.labels(place, word, head),
                batch.get(index),
                advice.stream().map(trees -> trees.get(index)).toList(),
                request);
      }
    }
    for (int i = 0; i < parsed.length; i++) {
      if (parsed[i] == null) {
        Sentence advised = (advice.isEmpty() ? batch : advice.get(0)).get(i);
        parsed[i] = request.confidence() ? advised : advised.toBuilder().confidence(null).build();
      }
    }
    return Arrays.asList(parsed);
  }

  private Sentence parse(
      ArcHead.Scorer scorer,
      Relations labeller,
      Sentence sentence,
      List<Sentence> advice,
      Request request) {
    int size = sentence.size();
    double[][] votes = new double[size][size + 1];
    // What the tree maximises: the expected number of arcs that are right with their relations.
    double[][] gains = new double[size][];
    for (int word = 1; word <= size; word++) {
      float[] probabilities = scorer.heads(word);
      for (int head = 0; head <= size; head++) {
        votes[word - 1][head] = probabilities[head];
      }
      for (Sentence tree : advice) {
        votes[word - 1][tree.head(word)] +=
            adviceWeight * requireNonNull(tree.confidence()).arcs()[word - 1];
      }
      gains[word - 1] = votes[word - 1].clone();
      for (int head = 0; head <= size; head++) {
        if (probabilities[head] > CONTENDER) {
          float[] labels = labeller.labels(word, head);
          gains[word - 1][head] -=
              probabilities[head] * (1 - labels[Softmax.argmax(labels, scheme.size())]);
        }
      }
    }
    double total = 1 + adviceWeight * advice.size();
    if (request.keep()) {
      Trees.check(sentence);
      for (int word = 1; word <= size; word++) {
        if (sentence.head(word) != Sentence.NO_HEAD) {
          votes[word - 1][sentence.head(word)] = total * (size + 1);
          gains[word - 1][sentence.head(word)] = total * (size + 1);
        }
      }
    }
    int[] heads = SpanningTree.best(gains, scheme.singleRoot);
    String[] relations = new String[size];
    float[] arcs = new float[size];
    double margin = 1;
    for (int word = 1; word <= size; word++) {
      int head = heads[word - 1];
      float[] labels = labeller.labels(word, head);
      float sum = 1;
      for (Sentence tree : advice) {
        int label = scheme.label(tree, word);
        if (tree.head(word) == head && label >= 0 && scheme.permits(head, label)) {
          float vote = adviceWeight * requireNonNull(tree.confidence()).arcs()[word - 1];
          labels[label] += vote;
          sum += vote;
        }
      }
      int best = Softmax.argmax(labels, scheme.size());
      relations[word - 1] = scheme.relations.name(best);
      arcs[word - 1] = (float) Math.min(1, votes[word - 1][head] / total) * labels[best] / sum;
      double runnerUp =
          arcs[word - 1] / labels[best] * ConfidenceTracker.runnerUp(labels, best, scheme.size());
      for (int other = 0; other <= size; other++) {
        runnerUp = other == head ? runnerUp : Math.max(runnerUp, votes[word - 1][other] / total);
      }
      margin = Math.min(margin, Math.max(0, arcs[word - 1] - runnerUp));
    }
    Confidence confidence = request.confidence() ? confidence(arcs, margin) : null;
    return new Tree(heads, relations, confidence)
        .onto(
            sentence,
            request.keep(),
            (word, head) ->
                scheme.relations.name(Softmax.argmax(labeller.labels(word, head), scheme.size())));
  }

  /** Choosing a word's arc is this parser's step. */
  private static Confidence confidence(float[] arcs, double margin) {
    DoubleSummaryStatistics steps =
        IntStream.range(0, arcs.length).mapToDouble(i -> arcs[i]).summaryStatistics();
    double logLikelihood =
        IntStream.range(0, arcs.length).mapToDouble(i -> Math.log(Math.max(1e-9, arcs[i]))).sum();
    return new Confidence(
        logLikelihood, steps.getAverage(), steps.getMin(), steps.getMax(), margin, arcs);
  }

  @Override
  public Parser adapt(List<Sentence> data, List<Sentence> dev, Training training) {
    return GraphTrainer.adapt(this, data, dev, training);
  }

  @Override
  public List<String> relations() {
    return scheme.names();
  }

  @Override
  public Map<String, String> describe() {
    Map<String, String> lines = new LinkedHashMap<>();
    lines.put("scorer", "biaffine over a " + trunk.describe());
    lines.put("advisers", advisers.size() + " transition parsers");
    lines.putAll(scheme.describe());
    return lines;
  }

  @Override
  public void write(SectionWriter out) {
    out.writeString(KIND);
    scheme.write(out);
    trunk.write(out);
    arcHead.write(out);
    relationHead.write(out);
    out.writeFloat(adviceWeight);
    out.writeInt(advisers.size());
    advisers.forEach(adviser -> adviser.write(out));
  }

  /** Reads what follows the kind; {@code member} reads one whole parser. */
  public static GraphParser read(SectionReader in, Supplier<Parser> member) {
    Scheme scheme = Scheme.read(in);
    Trunk trunk = Trunk.read(in);
    ArcHead arcs = ArcHead.read(in, trunk.outputs());
    RelationHead relations = RelationHead.read(in, trunk.outputs(), scheme.size());
    // Version 1 left the weight to the code.
    float advice = in.version() > 1 ? in.readFloat() : trunk.readsEncoder() ? 0.5f : 0.8f;
    List<Parser> advisers = new ArrayList<>();
    for (int left = in.readCount(Integer.BYTES); left > 0; left--) {
      advisers.add(member.get());
    }
    in.require(!advisers.isEmpty() && advice >= 0, "the graph parser has no adviser");
    return new GraphParser(scheme, trunk, arcs, relations, advisers, advice);
  }
}
