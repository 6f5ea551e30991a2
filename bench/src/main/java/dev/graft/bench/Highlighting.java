package dev.graft.bench;

import dev.graft.active.FactChoice;
import dev.graft.bench.drive.Inputs;
import dev.graft.eval.Counts;
import dev.graft.eval.SpanScores;
import dev.graft.extract.Analysis;
import dev.graft.extract.Extractor;
import dev.graft.extract.Row;
import dev.graft.extract.Rules;
import dev.graft.format.Annotation;
import dev.graft.format.Input;
import dev.graft.job.Adapting;
import dev.graft.pipeline.Bundled;
import dev.graft.pipeline.Grounding;
import dev.graft.pipeline.Model;
import dev.graft.pipeline.Pipeline;
import dev.graft.pipeline.Scoring;
import dev.graft.pipeline.SpanTrees;
import dev.graft.pipeline.StageKind;
import dev.graft.pipeline.Unchecked;
import dev.graft.stage.Request;
import dev.graft.stage.Training;
import dev.graft.text.Column;
import dev.graft.text.GivenSpans;
import dev.graft.text.Marks;
import dev.graft.text.Misc;
import dev.graft.text.Proposition;
import dev.graft.text.Proposition.Argument;
import dev.graft.text.RoleFiller;
import dev.graft.text.Roles;
import dev.graft.text.Sentence;
import dev.graft.text.Standoff;
import dev.graft.text.Surface;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Simulates the facts view with gold spans as the annotator: selected facts in rounds of twenty,
 * against random ones. Each fold is scored from its words alone.
 */
final class Highlighting {
  private static final int BATCH = 20;
  private static final int SELECTED = 100;
  private static final List<Integer> RANDOM = List.of(100, 200);

  /** A fact of the pool, as the model finds it. */
  private record Fact(int index, Sentence parsed, int word, String verb, double claim) {}

  private final Model start;
  private final List<Sentence> gold;
  private final List<Sentence> words;

  /** PASBio's texts, which label one predicate each; empty for a corpus that labels all. */
  private final List<Standoff> texts;

  private Highlighting(Model start, List<Sentence> gold, List<Standoff> texts) {
    this.start = start;
    this.gold = gold;
    this.texts = texts;
    words = start.encode(gold.stream().map(Highlighting::bare).toList(), 1);
  }

  /** The arguments are the model, and then "court" or "pasbio"; by default en-large and both. */
  static void run(Inputs inputs, List<String> arguments) {
    Model model = Bundled.orFile(Path.of(arguments.isEmpty() ? "en-large" : arguments.get(0)));
    if (!arguments.contains("pasbio")) {
      new Highlighting(model, inputs.read("en-court-srl/target"), List.of()).run("court", 5);
    }
    if (!arguments.contains("court")) {
      List<Standoff> texts =
          Annotation.read(Input.of(inputs.data().resolve("en-pasbio/target.spans.jsonl"))).texts();
      // Ten folds leave 200 facts to draw from.
      new Highlighting(model, new Grounding(model, 1).ground(texts), texts).run("pasbio", 10);
    }
  }

  private static Sentence bare(Sentence sentence) {
    Sentence.Builder words =
        Sentence.of(sentence.column(Column.FORM)).multiwordTokens(sentence.multiwordTokens());
    return words.comment("text", sentence.text()).build();
  }

  private void run(String name, int folds) {
    Map<String, List<Counts>> totals = new LinkedHashMap<>();
    for (int fold = 0; fold < folds; fold++) {
      int own = fold;
      // The hearing is cut into stretches. PASBio is sorted by verb, so it is dealt out.
      Map<Boolean, List<Integer>> parts =
          IntStream.range(0, gold.size())
              .boxed()
              .collect(
                  Collectors.partitioningBy(
                      i -> (texts.isEmpty() ? i * folds / gold.size() : i % folds) == own));
      List<Integer> pool = parts.getOrDefault(false, List.of());
      List<Integer> test = parts.getOrDefault(true, List.of());
      List<Fact> facts = facts(start, pool);
      Map<String, Model> models = new LinkedHashMap<>(Map.of("no facts", start));
      List<Fact> drawn = new ArrayList<>(facts);
      Collections.shuffle(drawn, new Random(fold));
      RANDOM.forEach(
          size -> models.put(size + " random", adapt(drawn.stream().limit(size).toList())));
      models.put(SELECTED + " selected", selected(pool, facts));
      models.forEach(
          (label, model) ->
              totals.merge(
                  label,
                  score(model, test),
                  (a, b) -> List.of(a.get(0).plus(b.get(0)), a.get(1).plus(b.get(1)))));
    }
    totals.forEach(
        (label, counts) ->
            System.out.printf(
                Locale.ROOT,
                "%s, %s: %s F1 %.2f%s%n",
                name,
                label,
                texts.isEmpty() ? "role" : "head",
                counts.get(0).f1(),
                texts.isEmpty()
                    ? String.format(Locale.ROOT, ", LAS %.2f", counts.get(1).f1())
                    : ""));
  }

  private Model selected(List<Integer> pool, List<Fact> first) {
    List<Fact> asked = new ArrayList<>();
    Model model = start;
    while (asked.size() < SELECTED) {
      List<Fact> facts = new ArrayList<>(asked.isEmpty() ? first : facts(model, pool));
      Map<String, Long> counts = new HashMap<>();
      Map<String, Long> answered = new HashMap<>();
      facts.forEach(fact -> counts.merge(fact.verb, 1L, Long::sum));
      asked.forEach(fact -> answered.merge(fact.verb, 1L, Long::sum));
      for (int i = 0; i < BATCH; i++) {
        facts.removeIf(fact -> asked.stream().anyMatch(other -> other.index == fact.index));
        Fact best =
            Collections.max(
                facts,
                Comparator.comparingDouble(
                    fact ->
                        FactChoice.worth(
                            fact.claim,
                            counts.getOrDefault(fact.verb, 0L),
                            answered.getOrDefault(fact.verb, 0L))));
        asked.add(best);
        answered.merge(best.verb, 1L, Long::sum);
      }
      model = adapt(asked);
    }
    return model;
  }

  /** The rows of the table of facts that the annotator can judge. */
  private List<Fact> facts(Model model, List<Integer> pool) {
    Analysis analysis = new Analysis(model, 1);
    List<Sentence> parsed = new ArrayList<>();
    analysis.pipeline().stream(
        pool.stream().map(words::get).toList(), analysis::annotate, parsed::addAll);
    Extractor extractor = new Extractor(analysis.labeller(), new Rules(false, false));
    List<Fact> facts = new ArrayList<>();
    for (int i = 0; i < pool.size(); i++) {
      Sentence sentence = parsed.get(i);
      Sentence truth = gold.get(pool.get(i));
      Surface surface = new Surface(sentence);
      for (Row row : truth.hasRoles() ? extractor.facts(sentence) : List.<Row>of()) {
        int word =
            IntStream.rangeClosed(1, sentence.size())
                .filter(id -> surface.start(id) == row.start())
                .findFirst()
                .orElseThrow();
        if (texts.isEmpty() || truth.propositions().get(0).predicate() == word) {
          String verb = row.roleset().replaceFirst("\\.[^.]*$", "");
          facts.add(
              new Fact(
                  pool.get(i),
                  sentence,
                  word,
                  verb,
                  FactChoice.claim(
                      sentence, word, FactChoice.doubt(sentence, word, row.confidence()))));
        }
      }
    }
    return facts;
  }

  private Model adapt(List<Fact> asked) {
    Map<Integer, Sentence> answers = new TreeMap<>();
    asked.forEach(
        fact ->
            answers.put(
                fact.index, answer(answers.getOrDefault(fact.index, words.get(fact.index)), fact)));
    List<Sentence> data =
        answers.values().stream()
            .map(each -> Unchecked.mark(each, Set.of(StageKind.TOKENIZE)))
            .toList();
    return new Adapting(start, data, Training.DEFAULT).run();
  }

  /** A sentence with one more fact: gold's spans on the heads of the model's tree, or a denial. */
  private Sentence answer(Sentence earlier, Fact fact) {
    Sentence truth = gold.get(fact.index);
    String[] misc = earlier.column(Column.MISC);
    List<Proposition> propositions = new ArrayList<>(earlier.propositions());
    for (Proposition own : truth.propositions()) {
      if (own.predicate() == fact.word) {
        SortedMap<Integer, Argument> arguments = new TreeMap<>();
        for (RoleFiller filler : RoleFiller.of(truth, own)) {
          int head = SpanTrees.head(fact.parsed, filler.span());
          String role = filler.argument().role();
          if (arguments.putIfAbsent(head, new Argument(head, role)) == null
              && !role.equals(Proposition.UNKNOWN)) {
            misc[head - 1] = GivenSpans.with(misc[head - 1], fact.word, filler.span());
          }
        }
        arguments.putIfAbsent(fact.word, new Argument(fact.word, Roles.PREDICATE));
        propositions.add(
            new Proposition(fact.word, own.roleset(), List.copyOf(arguments.values())));
      }
    }
    if (propositions.size() == earlier.propositions().size()) {
      misc[fact.word - 1] = Misc.with(misc[fact.word - 1], "Predicate", "No");
    }
    propositions.sort(Comparator.comparingInt(Proposition::predicate));
    return earlier.toBuilder()
        .column(Column.MISC, misc)
        .comment(Marks.PARTIAL, Marks.SOME_PREDICATES)
        .propositions(propositions.isEmpty() ? null : propositions)
        .build();
  }

  /** The counts for roles, and for arcs. The memory is left out, so that copies do not count. */
  private List<Counts> score(Model adapted, List<Integer> test) {
    Model model = adapted.with(start.memory());
    List<Sentence> truth =
        test.stream()
            .map(i -> gold.get(i).toBuilder().vectors(words.get(i).vectors()).build())
            .toList();
    if (!texts.isEmpty()) {
      List<Sentence> found =
          new Pipeline(model, model.stages(), Request.DEFAULT, 1)
              .annotate(test.stream().map(words::get).toList());
      SpanScores scores =
          new SpanScores(
              new SpanScores.Side(List.of(), test.stream().map(texts::get).toList()),
              new SpanScores.Side(found, List.of()),
              List.of());
      return List.of(scores.scores().get(2).counts(), Counts.ZERO);
    }
    List<Sentence> found = new Scoring(StageKind.SRL).analyse(model, truth, 1);
    return Stream.of(StageKind.SRL, StageKind.PARSE)
        .map(
            kind ->
                new Scoring(kind)
                    .compare(truth, found).values().iterator().next().stream()
                        .reduce(Counts.ZERO, Counts::plus))
        .toList();
  }
}
