package dev.graft.parse.desr;

import dev.graft.error.UsageException;
import dev.graft.format.Input;
import dev.graft.learn.Settings;
import dev.graft.learn.linear.Cutoff;
import dev.graft.learn.linear.LinearModel;
import dev.graft.learn.linear.Pegasos;
import dev.graft.parse.Example;
import dev.graft.parse.Parser;
import dev.graft.parse.Scheme;
import dev.graft.parse.transition.Oracle;
import dev.graft.stage.Training;
import dev.graft.text.Column;
import dev.graft.text.Sentence;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** One run that trains or adapts a {@link LinearClassifier}: its data and its schedule. */
final class LinearTraining {
  /** The share of the sentences that are shown again without some of their columns. */
  private static final double HIDDEN = 0.1;

  private static final List<Column> OPTIONAL =
      List.of(Column.LEMMA, Column.UPOS, Column.XPOS, Column.FEATS);

  /** A MaxEnt iteration is a run of stochastic steps, and this many of them read the data once. */
  private static final int ITERATIONS_A_PASS = 20;

  private static final int SVM_EPOCHS = 4;

  /** A tiny corpus is read more often, up to about this many words in all. */
  private static final int SMALL_BUDGET = 20_000;

  private static final int MAX_EPOCHS = 12;

  /** The SVM's {@link Cutoff} is one update for this many words, up to a limit. */
  private static final int WORDS_A_CUTOFF = 8000;

  private static final int MAX_CUTOFF = 16;

  /** About how many pairs reach the cutoff's table for each word. */
  private static final int PAIRS_A_WORD = 100;

  /** A weight is dropped if it amounts to fewer updates than this. */
  private static final double LEAST_UPDATES = 1.6;

  private static final double SVM_COST = 0.012;
  private static final double MAXENT_COST = 0.15;

  /** In adaptation the cost is divided by this, so that a few sentences cannot undo the prior. */
  private static final double PULL = 1.5;

  private final Scheme scheme;
  private final List<Sentence> data;
  private final Training training;

  LinearTraining(Scheme scheme, List<Sentence> data, Training training) {
    this.scheme = scheme;
    this.data = data;
    this.training = training;
  }

  /** The data, and copies of some of it that prepare a classifier for files with fewer columns. */
  List<Example> examples() {
    List<Example> examples = new ArrayList<>(Oracle.reachable(data, scheme, training.progress()));
    Random random = new Random(training.seed());
    for (Example example : List.copyOf(examples)) {
      if (random.nextDouble() < HIDDEN) {
        examples.add(
            new Example(hide(example.sentence(), random), example.heads(), example.labels()));
      }
    }
    return examples;
  }

  private static Sentence hide(Sentence sentence, Random random) {
    boolean all = random.nextInt(3) == 0;
    Sentence.Builder builder = sentence.toBuilder();
    for (Column column : OPTIONAL) {
      if (all || random.nextBoolean()) {
        builder.clear(column);
      }
    }
    return builder.build();
  }

  /** A classifier that has learnt the examples, with another as its prior. */
  LinearClassifier fit(LinearClassifier prior, List<Example> examples) {
    Version version = prior.version().with(training.settings());
    LinearClassifier start =
        new LinearClassifier(
            prior.family(),
            prior.guided(),
            version,
            prior.isTrained() ? prior.tags() : Tags.learn(data),
            version.entities() ? terms(prior.terms(), data, training) : Terms.NONE,
            prior.model());
    double cost = cost(start);
    long words = data.stream().mapToLong(Sentence::size).sum();
    boolean svm = start.family() == LinearClassifier.Family.SVM;
    Cutoff cutoff =
        svm
            ? new Cutoff((int) Math.min(MAX_CUTOFF, words / WORDS_A_CUTOFF), PAIRS_A_WORD * words)
            : new Cutoff(0, 0);
    int epochs = svm ? epochs(words) : 1;
    float least = (float) (LEAST_UPDATES * cost / Math.max(SVM_EPOCHS, epochs));
    LinearModel model =
        new Pegasos(1 / (cost * examples.size()), epochs, 1, least, training.seed())
            .train(
                start.model(),
                LinearClassifier.classes(scheme),
                svm ? examples : iterations(examples, version),
                new LinearLoss(start, scheme, cutoff),
                training.progress(),
                "parse");
    return start.with(model);
  }

  /** Some terms, with those of the data and of the user's list. */
  static Terms terms(Terms known, List<Sentence> data, Training training) {
    Input list = training.terms();
    Path file = list == null ? null : list.path();
    if (file != null && Files.exists(file) && !Files.isRegularFile(file)) {
      // Each classifier reads it, and a pipe would be empty after the first.
      throw new UsageException(file + ": the list of terms must be an ordinary file");
    }
    return (list == null ? known : known.plus(list)).plus(data);
  }

  /** The weight of the loss against the regulariser: an SVM's C, which also sets the step size. */
  private double cost(LinearClassifier start) {
    Settings settings = training.settings();
    double usual = start.family() == LinearClassifier.Family.SVM ? SVM_COST : MAXENT_COST;
    double pull =
        start.isTrained() ? PULL * Math.max(0.01, settings.get(Parser.SETTINGS.prior())) : 1;
    return usual * start.family().unit * settings.get(Parser.SETTINGS.rate()) / pull;
  }

  private int epochs(long words) {
    int asked = training.settings().getInt(Parser.SETTINGS.epochs());
    return asked > 0
        ? asked
        : (int) Math.max(SVM_EPOCHS, Math.min(MAX_EPOCHS, SMALL_BUDGET / words));
  }

  /** The examples that a version's iterations read, each about equally often. */
  private List<Example> iterations(List<Example> examples, Version version) {
    List<Example> shuffled = new ArrayList<>(examples);
    Collections.shuffle(shuffled, new Random(training.seed()));
    double reads = (double) examples.size() * version.iterations() / ITERATIONS_A_PASS;
    return IntStream.range(0, (int) Math.ceil(reads))
        .mapToObj(i -> shuffled.get(i % shuffled.size()))
        .toList();
  }
}
