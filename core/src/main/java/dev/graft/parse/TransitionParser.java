package dev.graft.parse;

import dev.graft.learn.neural.Steps;
import dev.graft.stage.Request;
import dev.graft.stage.Training;
import dev.graft.store.SectionReader;
import dev.graft.store.SectionWriter;
import dev.graft.text.Confidence;
import dev.graft.text.Sentence;
import dev.graft.text.Trees;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** DeSR: a greedy parser in which a classifier chooses each {@link Move}. */
final class TransitionParser implements Parser {
  static final String KIND = "transition";

  final Scheme scheme;
  final Classifier classifier;

  TransitionParser(Scheme scheme, Classifier classifier) {
    this.scheme = scheme;
    this.classifier = classifier;
  }

  @Override
  public List<Sentence> annotate(List<Sentence> batch, Request request) {
    Classifier.Scorer scorer = classifier.scorer();
    ParseLoop loop = new ParseLoop(scheme, scorer);
    Sentence[] parsed = new Sentence[batch.size()];
    for (List<Integer> run : Runs.of(batch, Integer.MAX_VALUE)) {
      List<Sentence> sentences = run.stream().map(batch::get).toList();
      scorer.prepare(sentences);
      for (int s = 0; s < run.size(); s++) {
        parsed[run.get(s)] = parse(loop, s, sentences.get(s), request);
      }
    }
    return Arrays.asList(parsed);
  }

  private Sentence parse(ParseLoop loop, int index, Sentence sentence, Request request) {
    int size = sentence.size();
    Example given = null;
    if (request.keep()) {
      Trees.check(sentence);
      given = Example.of(sentence, scheme);
    }
    ConfidenceTracker tracker = request.confidence() ? new ConfidenceTracker(size, scheme.size()) : null;
    Configuration state = loop.parse(index, size, given, tracker);
    String[] relations = new String[size];
    for (int i = 0; i < size; i++) {
      relations[i] = scheme.relations.name(state.label(i + 1));
    }
    Confidence confidence = tracker == null ? null : tracker.result();
    if (given == null) {
      return sentence.toBuilder().tree(state.heads(), relations).confidence(confidence).build();
    }
    return GivenArcs.complete(
        sentence,
        state.heads(),
        relations,
        confidence,
        (word, head) ->
            (head == 0) == (state.heads()[word - 1] == 0)
                ? relations[word - 1]
                : scheme.anyRelation(head));
  }

  @Override
  public Parser adapt(List<Sentence> data, List<Sentence> dev, Training training) {
    return classifier.adapt(scheme.plus(data), data, dev, training);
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
  }

  static TransitionParser read(SectionReader in) {
    Scheme scheme = Scheme.read(in);
    return new TransitionParser(scheme, Classifier.read(in, scheme));
  }
}
