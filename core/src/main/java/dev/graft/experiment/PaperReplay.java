package dev.graft.experiment;

import dev.graft.active.Budget;
import dev.graft.active.Query;
import dev.graft.active.Selector;
import dev.graft.active.Strategy;
import dev.graft.active.Task;
import dev.graft.job.Learning;
import dev.graft.pipeline.Model;
import dev.graft.pipeline.StageKind;
import dev.graft.stage.Profile;
import dev.graft.stage.Recipe;
import dev.graft.stage.Training;
import dev.graft.text.Sentence;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The protocol of Attardi et al. (2011). The MLP parser selects by lowest likelihood in three
 * steps; each step retrains it, and the combination, on the source and the corrections. Every fifth
 * sentence of the pool is the target dev set, which the open run also learns from.
 */
public final class PaperReplay {
  public static final String MLP = "MLP parser";
  public static final String CLOSED = "combination, closed";
  public static final String TARGET_DEV = "target dev LAS";

  private static final String OPEN = "combination, open";
  private static final int SHORT = 20;
  private static final int LONG = 40;

  /** A step proposes so many short and longer sentences, of which some are revised. */
  private record Step(int shortOnes, int longerOnes, int revised) {}

  private static final List<Step> STEPS =
      List.of(new Step(50, 0, 50), new Step(60, 60, 89), new Step(0, 50, 50));

  /** The MLP parser after a step, and all the corrections that it learnt from. */
  private record State(Model parser, List<Sentence> revised) {}

  private final Measures measures;
  private final List<Sentence> source;
  private final List<Sentence> sourceDev;
  private final List<Sentence> targetDev = new ArrayList<>();
  private final List<Sentence> test;
  private final SimulatedAnnotator annotator;
  private final Training training;
  private final Map<Integer, List<State>> runs = new HashMap<>();

  /** The source dev set may be empty. */
  public PaperReplay(
      Measures measures,
      List<Sentence> source,
      List<Sentence> sourceDev,
      List<Sentence> pool,
      List<Sentence> test,
      Training training) {
    this.measures = measures;
    this.source = measures.labelled(source, "source data");
    this.sourceDev = sourceDev;
    this.test = measures.labelled(test, "test data");
    this.training = training;
    List<Sentence> rest = new ArrayList<>();
    for (Sentence sentence : measures.labelled(pool, "pool")) {
      ((rest.size() + targetDev.size()) % 5 == 4 ? targetDev : rest).add(sentence);
    }
    annotator = new SimulatedAnnotator(StageKind.PARSE, rest);
  }

  /** Sizes are the paper's numbers of revised sentences: 0, 50, 139 and 189. */
  public List<Trial> trials(int seeds) {
    List<Trial> trials = new ArrayList<>();
    for (String series : List.of(MLP, CLOSED, OPEN)) {
      for (int run = 1; run <= seeds; run++) {
        for (int step = 0; step <= STEPS.size(); step += series.equals(OPEN) ? STEPS.size() : 1) {
          trials.add(trial(series, step, run));
        }
      }
    }
    return trials;
  }

  private Trial trial(String series, int step, int run) {
    int size = STEPS.stream().limit(step).mapToInt(Step::revised).sum();
    return new Trial(
        series,
        size,
        run,
        () -> {
          State state = state(run, step);
          List<Sentence> added = new ArrayList<>(state.revised);
          Map<String, List<Sentence>> sets = new LinkedHashMap<>();
          if (series.equals(OPEN)) {
            added.addAll(targetDev);
          } else {
            sets.put(TARGET_DEV, targetDev);
          }
          sets.put("source dev LAS", sourceDev);
          sets.put("test LAS", test);
          sets.values().removeIf(List::isEmpty);
          Model parser = series.equals(MLP) ? state.parser : train(Profile.DESR, added, run);
          List<Point> points = new ArrayList<>();
          sets.forEach(
              (name, gold) ->
                  points.add(
                      new Point(
                          series,
                          size,
                          run,
                          name,
                          measures.of(parser, gold).getOrDefault("LAS", 0.0))));
          points.add(new Point(series, size, run, "sentences", state.revised.size()));
          points.add(
              new Point(
                  series,
                  size,
                  run,
                  "words",
                  state.revised.stream().mapToInt(Sentence::size).sum()));
          return points;
        });
  }

  private synchronized State state(int run, int step) {
    List<State> states = runs.computeIfAbsent(run, first -> new ArrayList<>());
    while (states.size() <= step) {
      List<Sentence> revised =
          states.isEmpty()
              ? List.of()
              : revise(states.get(states.size() - 1), STEPS.get(states.size() - 1));
      states.add(new State(train(Profile.FAST, revised, run), revised));
    }
    return states.get(step);
  }

  /** The authors chose among the proposals by hand; here the two lists take turns. */
  private List<Sentence> revise(State state, Step step) {
    List<Sentence> done = new ArrayList<>(state.revised);
    List<Sentence> shortOnes = propose(state.parser, step.shortOnes, SHORT, done);
    done.addAll(shortOnes);
    List<Sentence> longerOnes = propose(state.parser, step.longerOnes, LONG, done);
    Stream<Sentence> inTurn =
        IntStream.range(0, Math.max(shortOnes.size(), longerOnes.size()))
            .boxed()
            .flatMap(
                i ->
                    Stream.of(shortOnes, longerOnes)
                        .filter(list -> i < list.size())
                        .map(list -> list.get(i)));
    return Stream.concat(state.revised.stream(), inTurn.limit(step.revised)).toList();
  }

  private List<Sentence> propose(Model parser, int count, int maxLength, List<Sentence> done) {
    if (count == 0) {
      return List.of();
    }
    Query query =
        Query.of(new Budget(Budget.Unit.SENTENCES, count), Task.TREES, Strategy.LIKELIHOOD)
            .withLengths(1, maxLength);
    return new Selector(parser, query, 1)
        .excluding(done).offer(annotator.pool()).selection().batch().stream()
            .map(annotator::correct)
            .toList();
  }

  private Model train(Profile profile, List<Sentence> added, int run) {
    return Learning.train(
        Stream.concat(source.stream(), added.stream()).toList(),
        List.of(),
        Set.of(StageKind.PARSE),
        training.with(Recipe.of(profile)).withSeed(training.seed() + run - 1).inBackground());
  }
}
