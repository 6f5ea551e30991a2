package dev.graft.parse.transition;

import static java.util.Objects.requireNonNull;

import dev.graft.learn.Logistic;
import dev.graft.neural.Trunk;
import dev.graft.parse.Bans;
import dev.graft.parse.Constraints;
import dev.graft.parse.Example;
import dev.graft.parse.Parser;
import dev.graft.parse.Scheme;
import dev.graft.parse.Tree;
import dev.graft.stage.Request;
import dev.graft.stage.Training;
import dev.graft.store.SectionReader;
import dev.graft.store.SectionWriter;
import dev.graft.text.Confidence;
import dev.graft.text.Sentence;
import dev.graft.text.Trees;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** DeSR: a greedy parser in which a classifier chooses each {@link Move}. */
public final class TransitionParser implements Parser {
  public static final String KIND = "transition";

  /** Calibration leans towards none as if that had been seen this firmly. */
  private static final double CALIBRATION_PRIOR = 5;

  private final Scheme scheme;
  private final Classifier classifier;
  private final float[] calibration;
  private final Constraints constraints;

  public TransitionParser(Scheme scheme, Classifier classifier) {
    this(scheme, classifier, ConfidenceTracker.UNCALIBRATED, Constraints.NONE);
  }

  private TransitionParser(
      Scheme scheme, Classifier classifier, float[] calibration, Constraints constraints) {
    this.constraints = constraints;
    this.scheme = scheme;
    this.classifier = classifier;
    this.calibration = calibration;
  }

  /** Takes the end of the parse of one of a batch's sentences. */
  private interface Sink {
    void parsed(
        int index,
        Configuration state,
        @Nullable ConfidenceTracker tracker,
        Function<Bans, Bans.Parse> again);
  }

  @Override
  public List<Sentence> annotate(List<Sentence> batch, Request request) {
    Sentence[] parsed = new Sentence[batch.size()];
    parse(
        batch,
        request,
        (i, state, tracker, again) -> {
          Tree tree =
              Bans.enforce(constraints, batch.get(i), request.keep(), tree(state, tracker), again);
          parsed[i] = result(batch.get(i), tree, request);
        });
    return Arrays.asList(parsed);
  }

  /** This parser with its arcs' probabilities fitted to its errors on held-out sentences. */
  TransitionParser calibrated(List<Sentence> heldOut) {
    List<Logistic.Point> points = new ArrayList<>();
    parse(
        heldOut,
        new Request(false, false, true),
        (i, state, tracker, again) -> {
          Example gold = Example.of(heldOut.get(i), scheme);
          for (int word = 1; word <= gold.size(); word++) {
            int head = state.heads()[word - 1];
            if (gold.heads()[word - 1] != Sentence.NO_HEAD && gold.labels()[word - 1] >= 0) {
              boolean right =
                  head == gold.heads()[word - 1] && state.label(word) == gold.labels()[word - 1];
              points.add(new Logistic.Point(requireNonNull(tracker).evidence(word, head), right));
            }
          }
        });
    return new TransitionParser(
        scheme, classifier, Logistic.fit(points, calibration, CALIBRATION_PRIOR), constraints);
  }

  private void parse(List<Sentence> batch, Request request, Sink sink) {
    if (request.keep()) {
      batch.forEach(Trees::check);
    }
    Function<List<Sentence>, Classifier.Scorer> scorers = classifier.scorers();
    for (List<Integer> run : Trunk.runs(batch, Integer.MAX_VALUE)) {
      List<Sentence> sentences = run.stream().map(batch::get).toList();
      ParseLoop loop = new ParseLoop(scheme, scorers.apply(sentences));
      for (int s = 0; s < run.size(); s++) {
        int size = sentences.get(s).size();
        Example given = request.keep() ? Example.of(sentences.get(s), scheme) : null;
        ConfidenceTracker tracker =
            request.confidence() ? new ConfidenceTracker(size, scheme.size()) : null;
        int place = s;
        Configuration first = loop.parse(s, size, given, tracker);
        Function<Bans, Bans.Parse> again =
            bans -> {
              ConfidenceTracker own = new ConfidenceTracker(size, scheme.size());
              // Rivals agree up to there, unless an oracle or a confidence needs every step.
              Configuration start =
                  given == null && tracker == null
                      ? first.before(bans::isDisputed)
                      : new Configuration(size, scheme.singleRoot);
              Configuration state = loop.parse(place, start, given, own, bans);
              return new Bans.Parse(
                  tree(state, request.confidence() ? own : null), own.logLikelihood());
            };
        sink.parsed(run.get(s), first, tracker, again);
      }
    }
  }

  private Tree tree(Configuration state, @Nullable ConfidenceTracker tracker) {
    int[] heads = state.heads();
    String[] relations = new String[heads.length];
    for (int i = 0; i < heads.length; i++) {
      relations[i] = scheme.relations.name(state.label(i + 1));
    }
    Confidence confidence = tracker == null ? null : tracker.result(heads, calibration);
    return new Tree(heads, relations, confidence);
  }

  private Sentence result(Sentence sentence, Tree tree, Request request) {
    return tree.onto(
        sentence,
        request.keep(),
        (word, head) ->
            (head == 0) == (tree.heads()[word - 1] == 0)
                ? tree.relations()[word - 1]
                : scheme.anyRelation(head));
  }

  @Override
  public Parser adapt(List<Sentence> data, List<Sentence> dev, Training training) {
    TransitionParser adapted = classifier.adapt(this, scheme.plus(data), data, dev, training);
    return new TransitionParser(adapted.scheme, adapted.classifier, calibration, Constraints.NONE)
        .calibrated(dev);
  }

  @Override
  public int vocabularySize() {
    return classifier.vocabularySize();
  }

  @Override
  public Constraints constraints() {
    return constraints;
  }

  @Override
  public Parser with(Constraints changed) {
    return new TransitionParser(scheme, classifier, calibration, changed);
  }

  @Override
  public List<String> relations() {
    return scheme.names();
  }

  @Override
  public Map<String, String> describe() {
    Map<String, String> lines = new LinkedHashMap<>();
    lines.put("classifier", classifier.describe());
    lines.putAll(scheme.describe());
    return lines;
  }

  @Override
  public void write(SectionWriter out) {
    out.writeString(KIND);
    scheme.write(out);
    classifier.write(out);
    out.writeFloats(calibration);
    constraints.write(out);
  }

  /** Reads what follows the kind; {@code reader} reads a classifier of any kind. */
  public static TransitionParser read(SectionReader in, Function<Scheme, Classifier> reader) {
    Scheme scheme = Scheme.read(in);
    Classifier classifier = reader.apply(scheme);
    float[] calibration = in.readFloats();
    in.require(
        calibration.length == ConfidenceTracker.UNCALIBRATED.length,
        "its calibration has the wrong size");
    return new TransitionParser(scheme, classifier, calibration, Constraints.read(in));
  }
}
