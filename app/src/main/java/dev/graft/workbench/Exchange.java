package dev.graft.workbench;

import static dev.graft.workbench.Refusals.require;

import dev.graft.format.Corpus;
import dev.graft.format.Format;
import dev.graft.format.Input;
import dev.graft.format.Losses;
import dev.graft.pipeline.StageKind;
import dev.graft.pipeline.Unchecked;
import dev.graft.text.Column;
import dev.graft.text.Proposition;
import dev.graft.text.Sentence;
import dev.graft.text.Trees;
import dev.graft.workbench.Sentences.Row;
import dev.graft.workbench.Sentences.State;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/** Imports annotation that was made elsewhere, and exports the workbench's. */
final class Exchange {
  /**
   * What became of a file's sentences.
   *
   * @param kept those left out because the workbench has its own annotation of their text
   * @param empty those left out because they have no checked annotation
   */
  record Imported(int added, int replaced, int kept, int empty) {}

  /** A file, and what its format could not hold. */
  record Exported(String content, String note) {}

  private final Database db;
  private final Sentences sentences;

  Exchange(Database db, Sentences sentences) {
    this.db = db;
    this.sentences = sentences;
  }

  /**
   * Takes in all of a file, or none of it.
   *
   * @param test whether to score on it, and never learn from it
   * @param replace whether it overrules the workbench's annotation of the same text
   */
  Imported importFile(Input input, boolean test, boolean replace) {
    List<Sentence> all = Corpus.read(input);
    for (Sentence sentence : all) {
      Trees.check(sentence);
      if (sentence.size() > Draft.MAX_WORDS) {
        throw sentence.error(0, "the sentence has more than " + Draft.MAX_WORDS + " words");
      }
      if (test && !isWhole(sentence)) {
        throw sentence.error(0, "a test sentence needs a whole, checked tree");
      }
    }
    List<Sentence> usable = all.stream().filter(Exchange::hasAnnotation).toList();
    require(!usable.isEmpty(), input.name() + ": there is no checked annotation in it");
    return db.transaction(() -> store(input.name(), usable, all.size(), test, replace));
  }

  private Imported store(
      String name, List<Sentence> usable, int all, boolean test, boolean replace) {
    Map<String, Row> own = new HashMap<>();
    // An open sentence has no work in it until a change has set its round.
    sentences
        .rows(Sentences.FINISHED + " OR (state = 'open' AND round IS NOT NULL)")
        .forEach(row -> own.put(row.text(), row));
    List<Sentence> added = new ArrayList<>();
    int replaced = 0;
    for (Sentence sentence : usable) {
      Row row = own.get(sentence.text());
      if (row == null) {
        added.add(sentence);
      } else if (replace && (!row.heldOut() || isWhole(sentence))) {
        sentences.revise(row.id(), state(sentence), sentence, null);
        replaced++;
      }
    }
    if (!added.isEmpty()) {
      long source =
          db.number(
              "INSERT INTO sources (name, hash, use, sentences, complete) VALUES (?, '', ?, ?, 1)"
                  + " RETURNING id",
              name,
              test ? "test" : "training",
              added.size());
      for (int i = 0; i < added.size(); i++) {
        Sentence sentence = added.get(i);
        sentences.revise(
            sentences.insert(source, i, sentence, new byte[0]), state(sentence), sentence, null);
      }
      db.update("UPDATE sentences SET held_out = ? WHERE source = ?", test, source);
    }
    return new Imported(
        added.size(), replaced, usable.size() - added.size() - replaced, all - usable.size());
  }

  private static State state(Sentence sentence) {
    return isWhole(sentence) ? State.DONE : State.PARTIAL;
  }

  private static boolean hasAnnotation(Sentence sentence) {
    List<StageKind> unchecked = Unchecked.stages(sentence);
    return (!sentence.propositions().isEmpty() && !unchecked.contains(StageKind.SRL))
        || List.of(StageKind.TAG, StageKind.PARSE).stream()
            .anyMatch(kind -> !unchecked.contains(kind) && kind.learner().hasLabels(sentence));
  }

  private static boolean isWhole(Sentence sentence) {
    List<StageKind> unchecked = Unchecked.stages(sentence);
    return !unchecked.contains(StageKind.PARSE)
        && !unchecked.contains(StageKind.SRL)
        && IntStream.rangeClosed(1, sentence.size())
            .allMatch(
                id -> sentence.head(id) != Sentence.NO_HEAD && sentence.has(Column.DEPREL, id))
        && sentence.propositions().stream()
            .flatMap(proposition -> proposition.arguments().stream())
            .noneMatch(argument -> argument.role().equals(Proposition.UNKNOWN));
  }

  /** The sentences that the rounds learn from, or the held-out ones. */
  Exported export(Format format, boolean test) {
    List<Sentence> chosen = sentences.read(test ? Sentences.TEST : Sentences.TRAINING);
    require(!chosen.isEmpty(), "there are no such sentences yet");
    Losses losses = new Losses(format);
    chosen.forEach(losses::add);
    return new Exported(
        Corpus.toString(chosen, format), Objects.requireNonNullElse(losses.message(), ""));
  }
}
