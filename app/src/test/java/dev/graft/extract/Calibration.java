package dev.graft.extract;

import dev.graft.format.Corpus;
import dev.graft.pipeline.Bundled;
import dev.graft.pipeline.Model;
import dev.graft.text.Column;
import dev.graft.text.Sentence;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Fits and checks the confidence of rows, against the rows of a corpus's gold annotation. */
final class Calibration {
  private static final int PASSES = 300;
  private static final double RIDGE = 1;
  private static final Rules RULES = new Rules(false, false);

  /** A predicted row's evidence, and whether it has the gold row's parties and polarity. */
  record Case(double[] evidence, boolean labelled, boolean right) {}

  private Calibration() {}

  /** Annotates the gold words from nothing, and compares the rows. */
  static List<Case> cases(Model model, List<Sentence> corpus) {
    Analysis analysis = new Analysis(model, 1);
    List<Sentence> gold = corpus.stream().filter(Sentence::hasRoles).toList();
    List<Sentence> predicted = new ArrayList<>();
    analysis.pipeline().stream(
        gold.stream().map(Calibration::words).toList(), analysis::annotate, predicted::addAll);
    Extractor truth = new Extractor(analysis.labeller(), new Rules(true, false));
    Extractor system = new Extractor(analysis.labeller(), RULES);
    List<Case> cases = new ArrayList<>();
    for (int i = 0; i < gold.size(); i++) {
      Map<Long, Row> wanted = new HashMap<>();
      truth.facts(gold.get(i)).forEach(fact -> wanted.put(fact.start(), fact));
      system.read(
          predicted.get(i),
          (fact, evidence) ->
              cases.add(
                  new Case(
                      evidence,
                      wanted.containsKey(fact.start()),
                      same(fact, wanted.get(fact.start())))));
    }
    return cases;
  }

  private static Sentence words(Sentence gold) {
    return Sentence.of(gold.column(Column.FORM))
        .column(Column.MISC, gold.column(Column.MISC))
        .propositions(null)
        .multiwordTokens(gold.multiwordTokens())
        .comments(gold.comments())
        .origin(gold.origin())
        .build();
  }

  /** A party is the same if it has the same head, or else the same words. */
  private static boolean same(Row row, Row gold) {
    if (gold == null || row.negated() != gold.negated()) {
      return false;
    }
    List<Phrase> found = parties(row);
    List<Phrase> wanted = parties(gold);
    return found.size() == wanted.size()
        && IntStream.range(0, found.size()).allMatch(i -> same(found.get(i), wanted.get(i)));
  }

  private static boolean same(Phrase one, Phrase other) {
    return one.role().equals(other.role())
        && (one.head() == other.head()
            || (one.start() == other.start() && one.end() == other.end()));
  }

  private static List<Phrase> parties(Row row) {
    return row.arguments().stream().filter(phrase -> phrase.role().matches("ARG\\d")).toList();
  }

  /** Logistic regression with a ridge, by Newton steps on one weight at a time. */
  static double[] fit(List<Case> cases) {
    double[] weights = new double[Evidence.values().length];
    for (int step = 0; step < PASSES * weights.length; step++) {
      int i = step % weights.length;
      double slope = RIDGE * weights[i];
      double curve = RIDGE;
      for (Case one : cases) {
        double p = Evidence.probability(one.evidence, weights);
        slope += (p - (one.right ? 1 : 0)) * one.evidence[i];
        curve += p * (1 - p) * one.evidence[i] * one.evidence[i];
      }
      weights[i] -= slope / curve;
    }
    return weights;
  }

  static String summary(List<Case> cases) {
    List<Case> sure =
        cases.stream().filter(one -> Evidence.probability(one.evidence) >= 0.9).toList();
    return String.format(
        Locale.ROOT,
        "%d rows, right %s, mean confidence %.3f; at 0.9 %s, right %s",
        cases.size(),
        LabelledFacts.share(cases, Case::right),
        cases.stream().mapToDouble(one -> Evidence.probability(one.evidence)).average().orElse(0),
        LabelledFacts.share(cases, one -> Evidence.probability(one.evidence) >= 0.9),
        LabelledFacts.share(sure, Case::right));
  }

  /** The arguments are "fit" or "check", a corpus with gold roles, and one or more models. */
  public static void main(String[] args) {
    List<Sentence> corpus = Corpus.read(Path.of(args[1]));
    List<Case> all = new ArrayList<>();
    for (String file : List.of(args).subList(2, args.length)) {
      Model model = Bundled.orFile(Path.of(file));
      all.addAll(cases(model, corpus));
      if (args[0].equals("fit")) {
        Stream.of("contracts-tune", "biomedical-tune")
            .flatMap(name -> LabelledFacts.pairs(model, name).stream())
            .filter(pair -> pair.row() != null)
            .forEach(pair -> all.add(new Case(pair.evidence(), true, pair.right())));
      }
    }
    if (args[0].equals("fit")) {
      double[] weights = fit(all);
      System.out.println("# Written by: bench/facts fit");
      for (Evidence sign : Evidence.values()) {
        System.out.printf(Locale.ROOT, "%s=%.3f%n", sign.key(), weights[sign.ordinal()]);
      }
    } else {
      System.out.println("all: " + summary(all));
      // Some corpora label only verbs.
      System.out.println(
          "at gold predicates: " + summary(all.stream().filter(Case::labelled).toList()));
    }
  }
}
