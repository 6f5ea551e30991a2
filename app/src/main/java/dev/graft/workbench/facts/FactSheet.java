package dev.graft.workbench.facts;

import dev.graft.extract.Row;
import dev.graft.pipeline.Model;
import dev.graft.text.Sentence;
import dev.graft.workbench.draft.Answers;
import dev.graft.workbench.draft.Draft;
import dev.graft.workbench.store.Database;
import dev.graft.workbench.store.Sentences;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * A sentence as the facts view shows it.
 *
 * @param words each with the space that follows it
 * @param copies how many other sentences of the pool have the same text
 * @param deleted the words that the annotator has said state no fact
 */
public record FactSheet(
    List<String> words,
    Surroundings around,
    long copies,
    List<Shown> facts,
    List<Integer> deleted) {
  /**
   * A fact with the senses that its word may have.
   *
   * @param asked whether it waits for the annotator
   * @param edited whether that is because it has been changed or added
   */
  public record Shown(
      PlainFact fact,
      boolean asked,
      boolean confirmed,
      boolean edited,
      List<RoleNames.Meaning> meanings) {}

  /**
   * The rest of a sentence's paragraph.
   *
   * @param above the end of the paragraph before, if this one is too short to stand alone
   */
  public record Surroundings(String document, String above, String before, String after) {}

  /** Makes the sheets. */
  public record Maker(Database db, Sentences sentences, Readings readings) {
    /** The most characters shown on either side. */
    private static final int CONTEXT = 400;

    public FactSheet of(Sentences.Row row, Draft draft, Model model) {
      Sentence original = readings.placed(row.sentence(), row);
      Sentence given =
          Answers.annotation(draft, original, false).toBuilder().origin(original.origin()).build();
      FactReader reader = new FactReader(model, 1);
      Sentence sentence = reader.annotate(List.of(given)).get(0);
      List<Sentence> before = readings.before(row);
      Map<Integer, PlainFact> facts = new TreeMap<>();
      String document = "";
      // A word that was just made a predicate may have nothing yet to put in the table.
      for (PlainFact fact : reader.facts(sentence, true)) {
        if (Answers.isAdded(draft, fact.word())) {
          facts.put(fact.word(), fact);
        }
      }
      for (Row found : Readings.primed(reader.extractor(false), before).facts(sentence)) {
        PlainFact fact = reader.plain(sentence, found);
        facts.put(fact.word(), fact);
        document = found.document().id();
      }
      List<Integer> asked =
          db.list("SELECT word FROM asked WHERE sentence = ?", r -> r.getInt(1), row.id());
      List<Shown> shown = new ArrayList<>();
      for (PlainFact fact : facts.values()) {
        boolean edited =
            Answers.isPending(draft, fact.word()) || Answers.isAdded(draft, fact.word());
        boolean confirmed = !edited && Answers.settles(given, fact.word());
        shown.add(
            new Shown(
                fact,
                edited || (!confirmed && asked.contains(fact.word())),
                confirmed,
                edited,
                reader.meanings(sentence, fact)));
      }
      long copies =
          db.number(
              "SELECT count(*) FROM readings WHERE spelling = ? AND sentence <> ?",
              row.fingerprint().spelling(),
              row.id());
      List<Integer> deleted =
          IntStream.rangeClosed(1, given.size())
              .filter(id -> Answers.isDenied(given, id))
              .boxed()
              .toList();
      return new FactSheet(
          PlainFact.words(given), around(row, original, document), copies, shown, deleted);
    }

    private Surroundings around(Sentences.Row row, Sentence own, String document) {
      StringBuilder before = new StringBuilder();
      String above = "";
      Sentence last = own;
      for (var other = sentences.neighbour(row, true);
          other.isPresent() && before.length() < CONTEXT && !starts(last, "doc");
          other = sentences.neighbour(other.get(), true)) {
        if (starts(last, "par")) {
          above = other.get().text();
          break;
        }
        before.insert(0, other.get().text() + " ");
        last = other.get().sentence();
      }
      StringBuilder after = new StringBuilder();
      for (var other = sentences.neighbour(row, false);
          other.isPresent() && after.length() < CONTEXT;
          other = sentences.neighbour(other.get(), false)) {
        Sentence next = other.get().sentence();
        if (starts(next, "par") || starts(next, "doc")) {
          break;
        }
        after.append(' ').append(other.get().text());
      }
      return new Surroundings(document, above, before.toString(), after.toString());
    }

    private static boolean starts(Sentence sentence, String unit) {
      return sentence.comments().stream().anyMatch(line -> line.startsWith("# new" + unit));
    }
  }
}
