package dev.graft.bench;

import static java.util.Objects.requireNonNull;

import dev.graft.active.Budget;
import dev.graft.active.Query;
import dev.graft.active.Selector;
import dev.graft.active.Strategy;
import dev.graft.active.Task;
import dev.graft.adapt.CrossValidation;
import dev.graft.bench.drive.Inputs;
import dev.graft.bench.drive.Processes;
import dev.graft.eval.Counts;
import dev.graft.eval.Evaluation;
import dev.graft.eval.Measure;
import dev.graft.format.Format;
import dev.graft.job.Adapting;
import dev.graft.job.Feed;
import dev.graft.job.Learning;
import dev.graft.learn.Folds;
import dev.graft.learn.Workers;
import dev.graft.pipeline.Bundled;
import dev.graft.pipeline.Model;
import dev.graft.pipeline.Pipeline;
import dev.graft.pipeline.Scoring;
import dev.graft.pipeline.StageKind;
import dev.graft.stage.Request;
import dev.graft.stage.Training;
import dev.graft.text.Column;
import dev.graft.text.Proposition;
import dev.graft.text.Roles;
import dev.graft.text.Sentence;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.StringJoiner;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One round of the loop as the commands run it by default, with a treebank as a perfect annotator:
 * select, correct, adapt, and score given the words alone.
 */
final class Loop {
  private static final List<Integer> SIZES = List.of(100, 500, 1000, 4000);
  private static final List<String> WAYS = List.of("selected", "random", "consecutive");
  private static final int SEEDS = 3;
  private static final int FOLDS = 5;

  /** Among the filters, this gives one seed to a role target, and to the score on the source. */
  private static final String ONCE = "once";

  /** Among the filters, this scores the trees from the test file's text, with a sentence a line. */
  private static final String RAW = "raw";

  /** Such a filter gives the sizes. */
  private static final String NUMBERS = "[1-9]\\d{0,6}(,[1-9]\\d{0,6})*";

  /** A target with a test file is scored by LAS; any other by role F1, over folds. */
  private record Target(String name, StageKind measure) {}

  private static final List<Target> ENGLISH =
      List.of(
          new Target("en-academic", StageKind.PARSE),
          new Target("en-legal", StageKind.PARSE),
          new Target("en-questions", StageKind.PARSE),
          new Target("en-letters-srl", StageKind.SRL),
          new Target("en-court-srl", StageKind.SRL),
          new Target("en-pasbio", StageKind.SRL));

  private final Inputs inputs;
  private final List<String> filters;
  private final int repeats;
  private final boolean raw;
  private final List<Integer> sizes;

  /** Runs the rows that every filter matches; a filter's alternatives are between commas. */
  Loop(Inputs inputs, List<String> filters) {
    this.inputs = inputs;
    this.filters =
        filters.stream()
            .filter(filter -> !Set.of(ONCE, RAW).contains(filter) && !filter.matches(NUMBERS))
            .toList();
    List<Integer> named =
        filters.stream()
            .filter(filter -> filter.matches(NUMBERS))
            .flatMap(filter -> Stream.of(filter.split(",")))
            .map(Integer::valueOf)
            .toList();
    sizes = named.isEmpty() ? SIZES : named;
    repeats = filters.contains(ONCE) ? 1 : SEEDS;
    raw = filters.contains(RAW);
  }

  void run() {
    System.out.println(
        "| model | target | way | before | gain at "
            + sizes
            + " words | source, at worst | taught | one word changed |");
    System.out.println("|---|---|---|--:|---|--:|--:|--:|");
    run("en", Bundled.EN::load, "en-web/test", ENGLISH);
    run(
        "it",
        () -> train("it-legal/source"),
        "it-legal/source-test",
        List.of(new Target("it-legal", StageKind.PARSE)));
    run(
        "de",
        () -> train("de-reviews-srl/source"),
        null,
        List.of(new Target("de-reviews-srl", StageKind.SRL)));
    run("en-large", Bundled.EN_LARGE::load, "en-web/test", ENGLISH);
    run("en-xl", Bundled.EN_XL::load, "en-web/test", ENGLISH);
  }

  private Model train(String corpus) {
    return Learning.train(
        inputs.read(corpus),
        List.of(),
        Set.of(),
        Training.DEFAULT.withThreads(Processes.ALL_CORES));
  }

  private List<String> ways(String model, Target target) {
    return WAYS.stream()
        .filter(
            way ->
                filters.stream()
                    .allMatch(
                        filter ->
                            Stream.of(filter.split(","))
                                .anyMatch(List.of(model, target.name, way)::contains)))
        .toList();
  }

  private void run(
      String name, Supplier<Model> source, @Nullable String sourceTest, List<Target> targets) {
    List<Target> wanted = targets.stream().filter(target -> !ways(name, target).isEmpty()).toList();
    if (wanted.isEmpty()) {
      return;
    }
    Model model = source.get();
    List<Sentence> home = sourceTest == null ? List.of() : read(model, sourceTest);
    double homeScore = score(model, StageKind.PARSE, home);
    try (Workers workers = new Workers(Processes.ALL_CORES)) {
      for (Target target : wanted) {
        List<Split> splits = splits(model, target);
        List<Split> distinct = target.measure == StageKind.PARSE ? splits.subList(0, 1) : splits;
        double before =
            mean(
                workers.map(distinct.size(), i -> score(model, target, distinct.get(i))),
                each -> each);
        for (String way : ways(name, target)) {
          List<Round> all =
              workers.map(
                  sizes.size() * splits.size(),
                  i -> {
                    int run = i % splits.size();
                    Split split = splits.get(run);
                    List<Sentence> batch =
                        batch(model, split.pool, way, sizes.get(i / splits.size()), run + 1);
                    return round(
                        model, target, split, batch, run + 1, run < repeats ? home : List.of());
                  });
          StringJoiner gains = new StringJoiner(", ");
          double lowest = Double.POSITIVE_INFINITY;
          for (int size = 0; size < sizes.size(); size++) {
            List<Round> own = Folds.inside(all, size, sizes.size());
            gains.add(String.format(Locale.ROOT, "%+.2f", mean(own, Round::target) - before));
            lowest = Math.min(lowest, mean(own.subList(0, repeats), Round::source) - homeScore);
          }
          System.out.printf(
              Locale.ROOT,
              "| %s | %s | %s | %.2f | %s | %s | %.1f | %.1f |%n",
              name,
              target.name,
              way,
              before,
              gains,
              home.isEmpty() ? "" : String.format(Locale.ROOT, "%+.2f", lowest),
              mean(all, Round::taught),
              sum(all.stream().map(Round::held).toList()).recall());
        }
      }
    }
  }

  private record Split(List<Sentence> pool, List<Sentence> test) {}

  /**
   * The scores after a round.
   *
   * @param taught on the corrected sentences themselves
   * @param held their corrected decisions that still hold with one word changed
   */
  private record Round(double target, double source, double taught, Counts held) {}

  private List<Sentence> read(Model model, String corpus) {
    return model.encode(inputs.read(corpus), Processes.ALL_CORES);
  }

  private List<Split> splits(Model model, Target target) {
    if (target.measure == StageKind.PARSE) {
      return Collections.nCopies(
          SEEDS, new Split(read(model, target.name + "/pool"), read(model, target.name + "/test")));
    }
    List<Sentence> all = read(model, target.name + "/target");
    List<Split> splits = new ArrayList<>();
    // Selection draws nothing, so a seed must also deal the folds anew.
    for (int seed = 1; seed <= repeats; seed++) {
      CrossValidation folds = new CrossValidation(all, FOLDS, seed);
      for (int fold = 0; fold < FOLDS; fold++) {
        Set<Sentence> test = Set.copyOf(folds.test(fold));
        splits.add(
            new Split(
                all.stream().filter(each -> !test.contains(each)).toList(), folds.test(fold)));
      }
    }
    return splits;
  }

  private static List<Sentence> batch(
      Model model, List<Sentence> pool, String way, int words, int seed) {
    if (way.equals("consecutive")) {
      List<Sentence> rotated = new ArrayList<>(pool);
      Collections.rotate(rotated, new SplittableRandom(seed).nextInt(pool.size()));
      return Inputs.take(words, rotated);
    }
    List<Sentence> bare = new ArrayList<>();
    for (Sentence each : pool) {
      bare.add(
          bare(each, each.column(Column.FORM))
              .vectors(each.vectors())
              .comment("sent_id", "" + bare.size())
              .build());
    }
    Strategy strategy = way.equals("random") ? Strategy.RANDOM : Strategy.DEFAULT;
    Query query =
        Query.of(new Budget(Budget.Unit.WORDS, words), Task.of(model.stages()), strategy)
            .withSeed(seed);
    return new Selector(model, query, 1)
        .offer(bare).selection().batch().stream()
            .map(each -> pool.get(Integer.parseInt(requireNonNull(each.comment("sent_id")))))
            .toList();
  }

  private static Sentence.Builder bare(Sentence gold, String[] forms) {
    return Sentence.of(forms).multiwordTokens(gold.multiwordTokens());
  }

  private Round round(
      Model model,
      Target target,
      Split split,
      List<Sentence> batch,
      int seed,
      List<Sentence> home) {
    Model adapted = new Adapting(model, batch, Training.DEFAULT.withSeed(seed)).run();
    return new Round(
        score(adapted, target, split),
        score(adapted, StageKind.PARSE, home),
        score(adapted, target.measure, batch),
        held(model, adapted, batch, new Random(seed)));
  }

  /**
   * The tags, arcs and propositions that the first model had wrong, with a noun, name or number
   * changed.
   */
  private static Counts held(Model model, Model adapted, List<Sentence> batch, Random random) {
    Map<String, List<String>> others =
        Map.of(
            "NOUN",
            List.of("lantern", "treaty"),
            "PROPN",
            List.of("Lisbon", "Acme"),
            "NUM",
            List.of("7", "250"));
    List<Sentence> gold = new ArrayList<>();
    List<Sentence> changed = new ArrayList<>();
    for (Sentence each : batch) {
      int[] places =
          IntStream.rangeClosed(1, each.size())
              .filter(id -> others.containsKey(each.get(Column.UPOS, id)))
              .toArray();
      if (places.length > 0) {
        int id = places[random.nextInt(places.length)];
        String[] forms = each.column(Column.FORM);
        forms[id - 1] =
            requireNonNull(others.get(each.get(Column.UPOS, id))).get(random.nextInt(2));
        gold.add(each);
        changed.add(bare(each, forms).build());
      }
    }
    List<Sentence> before = new Pipeline(model, model.stages(), Request.DEFAULT, 1).annotate(gold);
    List<Sentence> after =
        new Pipeline(adapted, adapted.stages(), Request.DEFAULT, 1).annotate(changed);
    int corrected = 0;
    int held = 0;
    for (int s = 0; s < gold.size(); s++) {
      Set<String> decisions = decisions(gold.get(s));
      decisions.removeAll(decisions(before.get(s)));
      corrected += decisions.size();
      decisions.retainAll(decisions(after.get(s)));
      held += decisions.size();
    }
    return new Counts(held, corrected, corrected);
  }

  private static Set<String> decisions(Sentence sentence) {
    Set<String> all = new HashSet<>();
    for (int id = 1; id <= sentence.size(); id++) {
      all.add(id + " is " + sentence.get(Column.UPOS, id));
      all.add(id + " is " + sentence.get(Column.DEPREL, id) + " of " + sentence.head(id));
    }
    for (Proposition each : sentence.propositions()) {
      all.add(each.predicate() + " is " + each.roleset());
      each.arguments().stream()
          .filter(own -> Roles.isScored(own.role()))
          .forEach(
              own ->
                  all.add(
                      own.word()
                          + " is "
                          + Roles.canonical(own.role())
                          + " of "
                          + each.predicate()));
    }
    return all;
  }

  private double score(Model model, Target target, Split split) {
    if (!raw || target.measure != StageKind.PARSE) {
      return score(model, target.measure, split.test);
    }
    Pipeline pipeline = new Pipeline(model, model.stages(), Request.DEFAULT, 1);
    String text = split.test.stream().map(Sentence::text).collect(Collectors.joining("\n"));
    List<Sentence> found = new ArrayList<>();
    try (Feed feed = Feed.of(text, Format.LINES)) {
      feed.stream(pipeline, pipeline::annotateBatch, found::addAll);
    }
    return Evaluation.of(split.test, found).counts(Measure.LAS).f1();
  }

  private static double score(Model model, StageKind kind, List<Sentence> gold) {
    return sum(new Scoring(kind).bySentence(model, kind.labelled(gold), 1)).f1();
  }

  private static Counts sum(List<Counts> counts) {
    return counts.stream().reduce(Counts.ZERO, Counts::plus);
  }

  private static <T> double mean(List<T> values, ToDoubleFunction<T> value) {
    return values.stream().mapToDouble(value).average().orElseThrow();
  }
}
