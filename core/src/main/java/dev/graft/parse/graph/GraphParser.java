package dev.graft.parse.graph;

import static java.util.Objects.requireNonNull;

import dev.graft.eval.Scorer;
import dev.graft.learn.Logistic;
import dev.graft.math.Softmax;
import dev.graft.math.SpanningTree;
import dev.graft.neural.Dropout;
import dev.graft.neural.Trunk;
import dev.graft.neural.TrunkPass;
import dev.graft.neural.Vectors;
import dev.graft.parse.Bans;
import dev.graft.parse.Constraints;
import dev.graft.parse.Parser;
import dev.graft.parse.Scheme;
import dev.graft.parse.Tree;
import dev.graft.parse.transition.ConfidenceTracker;
import dev.graft.stage.Request;
import dev.graft.stage.Training;
import dev.graft.store.SectionReader;
import dev.graft.store.SectionWriter;
import dev.graft.text.Column;
import dev.graft.text.Confidence;
import dev.graft.text.Sentence;
import dev.graft.text.Trees;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The best spanning tree over an {@link ArcHead}'s arcs. The accurate profile mixes them with those
 * of transition parsers that read the sentence from either end. The two families make different
 * errors (McDonald and Nivre 2007).
 */
public final class GraphParser implements Parser {
  public static final String KIND = "graph";

  /**
   * Scoring every arc is quadratic, so a longer sentence is left to the first adviser, or else
   * parsed in pieces.
   */
  static final int MAX_WORDS = 400;

  private static final int PIECE = 100;

  /** Calibration leans towards none as if that had been seen this firmly. */
  private static final double CALIBRATION_PRIOR = 5;

  /** A less likely head is not worth labelling, as it will hardly win. */
  private static final float CONTENDER = 0.05f;

  final Scheme scheme;
  final Trunk trunk;
  final ArcHead arcHead;
  final RelationHead relationHead;
  final List<Parser> advisers;

  /** The weight of an adviser's arc, against 1 for the network's. */
  final float adviceWeight;

  private final Constraints constraints;

  /** Platt's slope and offset for an arc's log odds; empty if they stand as they are. */
  private final float[] calibration;

  GraphParser(
      Scheme scheme,
      Trunk trunk,
      ArcHead arcHead,
      RelationHead relationHead,
      List<Parser> advisers,
      float adviceWeight) {
    this(
        scheme,
        trunk,
        arcHead,
        relationHead,
        advisers,
        adviceWeight,
        Constraints.NONE,
        new float[0]);
  }

  private GraphParser(
      Scheme scheme,
      Trunk trunk,
      ArcHead arcHead,
      RelationHead relationHead,
      List<Parser> advisers,
      float adviceWeight,
      Constraints constraints,
      float[] calibration) {
    this.constraints = constraints;
    this.calibration = calibration;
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
    for (List<Integer> run :
        Trunk.runs(batch, advisers.isEmpty() ? Integer.MAX_VALUE : MAX_WORDS)) {
      Vectors vectors = pass.forward(run.stream().map(batch::get).toList());
      scorer.prepare(vectors, Dropout.NONE);
      labeller.prepare(vectors, Dropout.NONE);
      for (int s = 0; s < run.size(); s++) {
        int place = s;
        int index = run.get(s);
        Sentence sentence = batch.get(index);
        if (request.keep()) {
          Trees.check(sentence);
        }
        Relations relations = (word, head) -> labeller.labels(place, word, head);
        Tree tree;
        if (sentence.size() > MAX_WORDS) {
          tree = inPieces(scorer, s, relations, sentence.size());
        } else {
          scorer.enter(s, 0, sentence.size());
          List<Sentence> advised = advice.stream().map(trees -> trees.get(index)).toList();
          int[] given = request.keep() ? sentence.heads() : unknown(sentence.size());
          Function<@Nullable Bans, Bans.Parse> search =
              bans -> parse(scorer, relations, given, advised, bans);
          tree =
              Bans.enforce(
                  constraints, sentence, request.keep(), search.apply(null).tree(), search);
        }
        parsed[index] =
            (request.confidence() ? tree : new Tree(tree.heads(), tree.relations(), null))
                .onto(sentence, request.keep(), (word, head) -> likeliest(relations, word, head));
      }
    }
    for (int i = 0; i < parsed.length; i++) {
      if (parsed[i] == null) {
        Sentence advised = advice.get(0).get(i);
        parsed[i] = request.confidence() ? advised : advised.toBuilder().confidence(null).build();
      }
    }
    return Arrays.asList(parsed);
  }

  private static int[] unknown(int size) {
    int[] heads = new int[size];
    Arrays.fill(heads, Sentence.NO_HEAD);
    return heads;
  }

  private String likeliest(Relations labeller, int word, int head) {
    return scheme.relations.name(Softmax.argmax(labeller.labels(word, head), scheme.size()));
  }

  /** Each piece has its own tree, and later roots hang on the first. */
  private Tree inPieces(ArcHead.Scorer scorer, int place, Relations labeller, int size) {
    int[] heads = new int[size];
    String[] relations = new String[size];
    float[] arcs = new float[size];
    int root = 0;
    for (int from = 0; from < size; from += PIECE) {
      int skipped = from;
      int words = Math.min(PIECE, size - from);
      scorer.enter(place, skipped, words);
      Tree piece =
          parse(
                  scorer,
                  (word, head) -> labeller.labels(skipped + word, head == 0 ? 0 : skipped + head),
                  unknown(words),
                  List.of(),
                  null)
              .tree();
      for (int i = 0; i < words; i++) {
        int word = skipped + i + 1;
        boolean top = piece.heads()[i] == 0;
        boolean hung = top && root > 0;
        heads[word - 1] = top ? root : skipped + piece.heads()[i];
        relations[word - 1] = hung ? likeliest(labeller, word, root) : piece.relations()[i];
        arcs[word - 1] = hung ? 0 : requireNonNull(piece.confidence()).arcs()[i];
        root = top && !hung ? word : root;
      }
    }
    return new Tree(heads, relations, confidence(arcs, 0));
  }

  private Bans.Parse parse(
      ArcHead.Scorer scorer,
      Relations labeller,
      int[] given,
      List<Sentence> advice,
      @Nullable Bans bans) {
    int size = given.length;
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

      Bans own = bans != null && bans.concern(word) ? bans : null;
      for (int head = 0; head <= size; head++) {
        if (own != null) {
          float[] labels = votes[word - 1][head] > 0 ? labeller.labels(word, head) : possible(head);
          own.apply(word, head, scheme, labels, 0);
          float allowed = labels[Softmax.argmax(labels, scheme.size())];
          // Hopeless heads all have no probability, and of those the nearest is best.
          gains[word - 1][head] =
              allowed > 0 ? allowed * gains[word - 1][head] - 1e-12 * Math.abs(head - word) : -1;
        } else if (probabilities[head] > CONTENDER) {
          float[] labels = labeller.labels(word, head);
          gains[word - 1][head] -=
              probabilities[head] * (1 - labels[Softmax.argmax(labels, scheme.size())]);
        }
      }
    }
    double total = 1 + adviceWeight * advice.size();
    for (int word = 1; word <= size; word++) {
      if (given[word - 1] != Sentence.NO_HEAD) {
        votes[word - 1][given[word - 1]] = total * (size + 1);
        gains[word - 1][given[word - 1]] = total * (size + 1);
      }
    }
    int[] heads = SpanningTree.best(gains, scheme.singleRoot);
    String[] relations = new String[size];
    float[] arcs = new float[size];
    double margin = 1;
    double score = 0;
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
      float[] open = labels;
      if (bans != null) {
        open = labels.clone();
        bans.apply(word, head, scheme, open, -1);
      }
      int best = Softmax.argmax(open, scheme.size());
      best = open[best] > 0 ? best : Softmax.argmax(labels, scheme.size());
      score += gains[word - 1][head];
      relations[word - 1] = scheme.relations.name(best);
      arcs[word - 1] = (float) Math.min(1, votes[word - 1][head] / total) * labels[best] / sum;
      double runnerUp =
          arcs[word - 1] / labels[best] * ConfidenceTracker.runnerUp(labels, best, scheme.size());
      for (int other = 0; other <= size; other++) {
        runnerUp = other == head ? runnerUp : Math.max(runnerUp, votes[word - 1][other] / total);
      }
      margin = Math.min(margin, Math.max(0, arcs[word - 1] - runnerUp));
      if (calibration.length > 0) {
        arcs[word - 1] = Logistic.probability(calibration, evidence(arcs[word - 1]));
      }
    }
    return new Bans.Parse(new Tree(heads, relations, confidence(arcs, margin)), score);
  }

  /** A score of 1 for each label that an arc from this head may have. */
  private float[] possible(int head) {
    float[] labels = new float[scheme.size()];
    Arrays.fill(labels, 1);
    scheme.forbid(head, labels);
    return labels;
  }

  private static float[] evidence(float probability) {
    return new float[] {ConfidenceTracker.logit(probability), 1};
  }

  /** A network without advisers is too sure of itself. This fits it to its held-out errors. */
  GraphParser calibrated(List<Sentence> heldOut) {
    List<Sentence> parsed = annotate(heldOut, new Request(false, false, true));
    List<Logistic.Point> points = new ArrayList<>();
    for (int s = 0; s < parsed.size(); s++) {
      Sentence gold = heldOut.get(s);
      Sentence own = parsed.get(s);
      for (int id = 1; id <= gold.size(); id++) {
        if (gold.head(id) != Sentence.NO_HEAD && gold.has(Column.DEPREL, id)) {
          boolean right =
              gold.head(id) == own.head(id)
                  && gold.get(Column.DEPREL, id).equals(own.get(Column.DEPREL, id));
          points.add(
              new Logistic.Point(evidence(requireNonNull(own.confidence()).arcs()[id - 1]), right));
        }
      }
    }
    return with(Logistic.fit(points, new float[] {1, 0}, CALIBRATION_PRIOR));
  }

  private GraphParser with(float[] changed) {
    return new GraphParser(
        scheme, trunk, arcHead, relationHead, advisers, adviceWeight, constraints, changed);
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
    return GraphTrainer.adapt(this, data, dev, training).with(calibration);
  }

  @Override
  public int vocabularySize() {
    return trunk.vocabularySize();
  }

  @Override
  public Constraints constraints() {
    return constraints;
  }

  @Override
  public Parser with(Constraints changed) {
    return new GraphParser(
        scheme, trunk, arcHead, relationHead, advisers, adviceWeight, changed, calibration);
  }

  @Override
  public List<String> relations() {
    return scheme.names();
  }

  @Override
  public Map<String, String> describe() {
    Map<String, String> lines = new LinkedHashMap<>();
    lines.put("scorer", "biaffine over a " + trunk.describe());
    if (!advisers.isEmpty()) {
      lines.put("advisers", advisers.size() + " transition parsers");
    }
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
    constraints.write(out);
    out.writeFloats(calibration);
  }

  /** Reads what follows the kind; {@code member} reads one whole parser. */
  public static GraphParser read(SectionReader in, Supplier<Parser> member) {
    Scheme scheme = Scheme.read(in);
    Trunk trunk = Trunk.read(in, in.version() > 2);
    ArcHead arcs = ArcHead.read(in, trunk.outputs());
    RelationHead relations = RelationHead.read(in, trunk.outputs(), scheme.size());
    // Version 1 left the weight to the code.
    float advice = in.version() > 1 ? in.readFloat() : trunk.readsEncoder() ? 0.5f : 0.8f;
    List<Parser> advisers = new ArrayList<>();
    for (int left = in.readCount(Integer.BYTES); left > 0; left--) {
      advisers.add(member.get());
    }
    in.require(advice >= 0, "the advisers have a negative weight");
    Constraints constraints = Constraints.read(in);
    float[] calibration = in.version() > 2 ? in.readFloats() : new float[0];
    in.require(
        calibration.length == 0 || calibration.length == 2, "its calibration has the wrong size");
    return new GraphParser(
        scheme, trunk, arcs, relations, advisers, advice, constraints, calibration);
  }
}
