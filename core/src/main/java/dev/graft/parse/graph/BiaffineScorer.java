package dev.graft.parse.graph;

import dev.graft.learn.neural.Buffer;
import dev.graft.learn.neural.Dense;
import dev.graft.learn.neural.Rectified;
import dev.graft.learn.neural.RowSum;
import dev.graft.math.Kernels;
import dev.graft.math.Panels;
import dev.graft.math.Softmax;
import dev.graft.network.BiLstmPass;
import dev.graft.network.Noise;
import dev.graft.parse.Scheme;
import dev.graft.text.Sentence;
import java.util.List;
import java.util.SplittableRandom;

/**
 * One thread's forward pass of the {@link Biaffine} network. What it last computed is open to
 * {@link BiaffineLoss}.
 */
final class BiaffineScorer {
  private static final Kernels KERNELS = Kernels.get();

  final BiLstmPass context;
  final Buffer heads = new Buffer();
  final Buffer dependents = new Buffer();

  /** The heads' units and the queries of the sentence in hand, in the order of its words. */
  final Buffer sentenceHeads = new Buffer();

  final Buffer sentenceQueries = new Buffer();
  final Rectified hidden;
  final RowSum ends;
  final RowSum distance;
  float[] vectors = new float[0];

  /** The source of dropout, which parsing never draws from. */
  SplittableRandom random = new SplittableRandom(0);

  long arcSeed;
  long labelSeed;

  private final Biaffine network;
  private final Scheme scheme;
  private final Noise noise;
  private final int units;
  private final Buffer queries = new Buffer();
  private final Buffer precomputed = new Buffer();
  private final Buffer products = new Buffer();
  private final Buffer headScores = new Buffer();
  private final Buffer labelScores = new Buffer();
  private final Panels panels = new Panels(KERNELS);
  private int sentence;
  private int size;

  BiaffineScorer(Biaffine network, Scheme scheme, Noise noise) {
    this.network = network;
    this.scheme = scheme;
    this.noise = noise;
    units = network.asHead().outputs();
    context = new BiLstmPass(network.context(), noise);
    hidden = new Rectified(network.labels().columns());
    ends = new RowSum(network.labels().columns());
    distance = new RowSum(network.labels().columns());
  }

  /** Encodes a few sentences, of which the longest is first. */
  void prepare(List<Sentence> sentences) {
    vectors = context.forward(sentences, random);
    arcSeed = random.nextLong();
    activate(network.asHead(), heads, arcSeed);
    activate(network.asDependent(), dependents, arcSeed + 1);
    network.query().forward(context.rows(), dependents.values(), queries);
    network.ends().forward(context.rows(), vectors, precomputed);
  }

  /** Turns to one of the prepared sentences, and scores all its arcs in one product. */
  void enter(int sentence, int size) {
    this.sentence = sentence;
    this.size = size;
    int width = units + Biaffine.DISTANCES;
    int stride = KERNELS.padded(size);
    float[] h = sentenceHeads.zeros(stride * units);
    float[] q = sentenceQueries.room(size * width);
    for (int i = 0; i < size; i++) {
      int row = context.row(sentence, i + 1);
      System.arraycopy(heads.values(), row * units, h, i * units, units);
      System.arraycopy(queries.values(), row * width, q, i * width, width);
    }
    panels.fill(units, stride, h, 0, 1, units);
    KERNELS.multiply(size, q, 0, width, 1, panels, products.zeros(size * stride), 0, stride);
  }

  /** The probability of each head of a word, from the root on; the caller may change the array. */
  float[] heads(int word) {
    float[] scores = headScores.room(size + 1);
    scores[0] = 0;
    System.arraycopy(products.values(), (word - 1) * KERNELS.padded(size), scores, 1, size);
    int distances = word * (units + Biaffine.DISTANCES) - Biaffine.DISTANCES;
    for (int head = 0; head <= size; head++) {
      scores[head] += sentenceQueries.values()[distances + Biaffine.distance(word, head)];
    }
    scores[word] = Float.NEGATIVE_INFINITY;
    Softmax.apply(scores, size + 1);
    return scores;
  }

  /** The probability of each label for an arc, likewise. */
  float[] labels(int word, int head) {
    ends.clear();
    ends.add(2 * context.row(sentence, word));
    if (head > 0) {
      ends.add(2 * context.row(sentence, head) + 1);
    }
    distance.clear();
    distance.add(Biaffine.distance(word, head));
    float[] sum = hidden.clear();
    ends.addTo(precomputed.values(), sum, 0);
    distance.addTo(network.distances().values(), sum, 0);
    labelSeed = random.nextLong();
    noise.units().apply(labelSeed, sum, sum, sum.length);
    hidden.activate();
    float[] scores = hidden.scores(network.labels(), labelScores);
    scheme.forbid(head, scores);
    Softmax.apply(scores, scheme.size());
    return scores;
  }

  private void activate(Dense layer, Buffer out, long seed) {
    int count = context.rows() * units;
    float[] values = layer.forward(context.rows(), vectors, out);
    KERNELS.rectify(values, 0, values, 0, count);
    noise.units().apply(seed, values, values, count);
  }
}
