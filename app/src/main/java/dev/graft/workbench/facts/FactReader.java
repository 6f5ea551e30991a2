package dev.graft.workbench.facts;

import dev.graft.extract.Analysis;
import dev.graft.extract.Columns;
import dev.graft.extract.Extractor;
import dev.graft.extract.Phrase;
import dev.graft.extract.Row;
import dev.graft.extract.Rules;
import dev.graft.pipeline.Model;
import dev.graft.pipeline.Redo;
import dev.graft.pipeline.SpanTrees;
import dev.graft.pipeline.StageKind;
import dev.graft.pipeline.Unchecked;
import dev.graft.srl.Roleset;
import dev.graft.text.Column;
import dev.graft.text.GivenSpans;
import dev.graft.text.Proposition;
import dev.graft.text.Sentence;
import dev.graft.text.Surface;
import dev.graft.workbench.draft.Answers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Reads facts as {@code graft extract} does, with the annotator's answers over the model's. */
public final class FactReader {
  private final Model model;
  final Analysis analysis;

  public FactReader(Model model, int threads) {
    this.model = model;
    analysis = new Analysis(model, threads);
  }

  /** Completes sentences that have any amount of annotation, on the calling thread. */
  public List<Sentence> annotate(List<Sentence> sentences) {
    // The passes below share one of the encoder.
    List<Sentence> given = model.encode(sentences, 1);
    List<Sentence> bare = new ArrayList<>(SpanTrees.lessons(model, given));
    for (int i = 0; i < bare.size(); i++) {
      if (!Answers.hasAllRoles(given.get(i))) {
        bare.set(i, withoutRoles(bare.get(i)));
      }
    }
    List<Sentence> found = analysis.annotate(bare);
    return Redo.some(
        found,
        i -> hasSomeRoles(given.get(i)) ? overruled(found.get(i), given.get(i)) : null,
        merged ->
            analysis.annotate(merged).stream()
                .map(
                    each ->
                        each.toBuilder()
                            .comment(Unchecked.COMMENT, StageKind.SRL.toString())
                            .build())
                .toList());
  }

  /** The same in parallel, with the batches handed over in order. */
  void annotate(List<Sentence> given, Consumer<List<Sentence>> sink) {
    analysis.pipeline().stream(given, this::annotate, sink);
  }

  private static Sentence withoutRoles(Sentence sentence) {
    return GivenSpans.drop(sentence.toBuilder())
        .dropMisc(Answers.NO_PREDICATE)
        .propositions(null)
        .build();
  }

  private static boolean hasSomeRoles(Sentence sentence) {
    return !Answers.hasAllRoles(sentence)
        && !Unchecked.stages(sentence).contains(StageKind.SRL)
        && (sentence.hasRoles() || GivenSpans.deniesPredicate(sentence));
  }

  private static Sentence overruled(Sentence found, Sentence given) {
    SortedMap<Integer, Proposition> merged = new TreeMap<>();
    found.propositions().forEach(own -> merged.put(own.predicate(), own));
    merged.keySet().removeIf(id -> Answers.isDenied(given, id));
    given.propositions().forEach(own -> merged.put(own.predicate(), own));
    String[] misc = found.column(Column.MISC);
    Arrays.setAll(misc, i -> GivenSpans.copied(given.get(Column.MISC, i + 1), misc[i]));
    return found.toBuilder()
        .column(Column.MISC, misc)
        .propositions(List.copyOf(merged.values()))
        .build();
  }

  /**
   * Starts on a run of annotated sentences.
   *
   * @param all also give rows for the predicates that the table leaves out
   */
  public Extractor extractor(boolean all) {
    return new Extractor(analysis.labeller(), new Rules(all, false));
  }

  /** The facts of an annotated sentence by itself. */
  public List<PlainFact> facts(Sentence sentence, boolean all) {
    return extractor(all).facts(sentence).stream().map(row -> plain(sentence, row)).toList();
  }

  public List<RoleNames.Meaning> meanings(Sentence sentence, PlainFact fact) {
    return RoleNames.meanings(analysis.labeller(), sentence, fact);
  }

  /** A row of a sentence, with the arguments that have a column. */
  public PlainFact plain(Sentence sentence, Row row) {
    Surface surface = new Surface(sentence);
    int word = predicate(sentence, surface, row);
    Roleset roleset =
        analysis.labeller().rolesets(sentence, word).stream()
            .filter(own -> own.id().equals(row.roleset()))
            .findAny()
            .orElse(null);
    List<PlainFact.Part> parts = new ArrayList<>();
    for (Phrase phrase : row.arguments()) {
      int[] ids =
          IntStream.rangeClosed(1, phrase.sentence() == null ? sentence.size() : 0)
              .filter(id -> surface.start(id) >= phrase.start() && surface.end(id) <= phrase.end())
              .toArray();
      if (Columns.of(phrase.role()) != null) {
        parts.add(
            new PlainFact.Part(
                phrase.role(),
                RoleNames.of(roleset, phrase.role()),
                ids.length == 0 ? 0 : ids[0],
                ids.length == 0 ? 0 : ids[ids.length - 1],
                phrase.text()));
      }
    }
    parts.sort(Comparator.comparingInt(PlainFact.Part::first));
    String meaning = RoleNames.plain(roleset, Objects.requireNonNullElse(row.meaning(), ""));
    return new PlainFact(
        word,
        row.predicate(),
        row.lemma(),
        row.roleset(),
        meaning,
        row.modal(),
        row.negated(),
        parts);
  }

  static int predicate(Sentence sentence, Surface surface, Row row) {
    return sentence.propositions().stream()
        .filter(
            own ->
                surface.start(own.predicate()) == row.start()
                    && own.roleset().equals(row.roleset()))
        .mapToInt(Proposition::predicate)
        .findFirst()
        .orElseThrow();
  }
}
