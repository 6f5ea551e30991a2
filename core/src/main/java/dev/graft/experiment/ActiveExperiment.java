package dev.graft.experiment;

import dev.graft.active.Budget;
import dev.graft.active.Choice;
import dev.graft.active.Query;
import dev.graft.active.Selection;
import dev.graft.active.Selector;
import dev.graft.active.Strategy;
import dev.graft.active.Task;
import dev.graft.job.Adapting;
import dev.graft.pipeline.Model;
import dev.graft.pipeline.StageKind;
import dev.graft.pipeline.Unchecked;
import dev.graft.stage.Dataset;
import dev.graft.stage.Method;
import dev.graft.stage.Training;
import dev.graft.text.Sentence;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * The loop of selection, correction and adaptation for one stage, with gold labels as the
 * annotator. Each round adapts the source model to all the answers so far.
 */
public final class ActiveExperiment {
  /** The measures that are costs, not scores. */
  public static final List<String> COSTS = List.of("sentences", "words", "arcs");

  private static final String PARTIAL = "-partial";

  /** One curve: a strategy that asks for whole sentences, or only for the doubtful parts. */
  public record Series(Strategy strategy, boolean partial) {
    /** A strategy's name, perhaps followed by {@code -partial}. */
    public static Series named(String name) {
      boolean partial = name.endsWith(PARTIAL);
      return new Series(
          Strategy.named(name.substring(0, name.length() - (partial ? PARTIAL.length() : 0))),
          partial);
    }

    @Override
    public String toString() {
      return strategy + (partial ? PARTIAL : "");
    }
  }

  private final Model source;
  private final StageKind kind;
  private final Measures measures;
  private final SimulatedAnnotator annotator;
  private final List<Sentence> test;
  private final List<Sentence> sourceTest;
  private final Training training;

  /** The source test may be empty. The stages before the one that is scored are gold. */
  public ActiveExperiment(
      Model model,
      Measures measures,
      List<Sentence> pool,
      List<Sentence> test,
      List<Sentence> sourceTest,
      Training training) {
    kind = measures.kind();
    source = model.only(Set.of(kind));
    this.measures = measures;
    int threads = training.threads();
    annotator =
        new SimulatedAnnotator(kind, model.encode(measures.labelled(pool, "pool"), threads));
    this.test = model.encode(measures.labelled(test, "test data"), threads);
    this.sourceTest =
        sourceTest.isEmpty()
            ? sourceTest
            : model.encode(measures.labelled(sourceTest, "source test data"), threads);
    this.training = training;
  }

  /**
   * A trial for each series and seed.
   *
   * @param sizes the total cost after each round, ascending
   * @param unit what they count; partial annotation counts arcs in place of words
   */
  public List<Trial> trials(List<Series> all, List<Integer> sizes, Budget.Unit unit, int seeds) {
    List<Trial> trials = new ArrayList<>();
    for (Series series : all) {
      // A query that cannot work is refused before the long wait.
      query(series, 1, unit);
      for (int i = 1; i <= seeds; i++) {
        int run = i;
        trials.add(new Trial(series.toString(), 0, run, () -> run(series, sizes, unit, run)));
      }
    }
    return trials;
  }

  private Query query(Series series, int amount, Budget.Unit unit) {
    boolean arcs = series.partial && unit == Budget.Unit.WORDS;
    Budget budget = new Budget(arcs ? Budget.Unit.ARCS : unit, amount);
    return Query.of(budget, Task.of(Set.of(kind)), series.strategy).withPartial(series.partial);
  }

  private List<Point> run(Series series, List<Integer> sizes, Budget.Unit unit, int run) {
    Training seeded = training.withSeed(training.seed() + run - 1).inBackground();
    List<Point> points = new ArrayList<>();
    score(source)
        .forEach((name, value) -> points.add(new Point(series.toString(), 0, run, name, value)));
    List<Sentence> answers = new ArrayList<>();
    Model model = source;
    int words = 0;
    int arcs = 0;
    for (int size : sizes) {
      int spent = unit == Budget.Unit.SENTENCES ? answers.size() : series.partial ? arcs : words;
      Query query = query(series, size - spent, unit).withSeed(seeded.seed());
      Selection selection =
          new Selector(model, query, 1).excluding(answers).offer(annotator.pool()).selection();
      for (int i = 0; i < selection.choices().size(); i++) {
        Choice choice = selection.choices().get(i);
        words += choice.predicted().size();
        if (series.strategy.isSelfTraining()) {
          answers.add(Unchecked.accept(choice.predicted()));
        } else if (series.partial) {
          answers.add(annotator.answer(selection.batch().get(i), choice.questions()));
          arcs += choice.questions().size();
        } else {
          answers.add(annotator.correct(choice.predicted()));
          arcs += annotator.arcs(choice.predicted());
        }
      }
      if (!kind.labelled(answers).isEmpty()) {
        model = new Adapting(source, Method.GATED, Dataset.of(answers), Set.of(kind), seeded).run();
      }
      Map<String, Double> values = score(model);
      double[] costs = {answers.size(), words, arcs};
      IntStream.range(0, costs.length).forEach(i -> values.put(COSTS.get(i), costs[i]));
      values.forEach(
          (name, value) -> points.add(new Point(series.toString(), size, run, name, value)));
      if (selection.exhausted()) {
        break;
      }
    }
    return points;
  }

  private Map<String, Double> score(Model model) {
    Map<String, Double> scores = new LinkedHashMap<>(measures.of(model, test));
    if (!sourceTest.isEmpty()) {
      Map.Entry<String, Double> headline =
          measures.of(model, sourceTest).entrySet().iterator().next();
      scores.put("source " + headline.getKey(), headline.getValue());
    }
    return scores;
  }
}
