package dev.graft.workbench.desk;

import static dev.graft.workbench.draft.Refusals.require;

import dev.graft.eval.Judgement;
import dev.graft.eval.Judgement.Kind;
import dev.graft.text.Column;
import dev.graft.text.Sentence;
import dev.graft.workbench.draft.Answers;
import dev.graft.workbench.draft.Drafts;
import dev.graft.workbench.facts.FactReader;
import dev.graft.workbench.facts.PlainFact;
import dev.graft.workbench.model.Models;
import dev.graft.workbench.store.Database;
import dev.graft.workbench.store.Packed;
import dev.graft.workbench.store.Sentences;
import dev.graft.workbench.store.Sentences.Row;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Other annotators' versions of sentences that are annotated here: how far they agree, and where
 * not.
 */
public final class Opinions {
  private static final int PAGE = 20;

  /** Of the decisions of one kind that both made, those that were the same when they came in. */
  public record Agreement(long same, long shared) {}

  /**
   * Another annotator, with the sentences that both have annotated.
   *
   * @param otherWords the sentences that cannot be compared, since their tokens differ
   */
  public record Annotator(
      String name, int sentences, int otherWords, Map<Kind, Agreement> agreement) {}

  /**
   * One side of a disagreement.
   *
   * @param text empty if it has left the decision open
   * @param fact null for a tag, and for a word that states no fact
   */
  public record Side(String text, @Nullable PlainFact fact) {}

  public record Disagreement(
      long opinion,
      String annotator,
      long sentence,
      long revision,
      List<String> words,
      Kind kind,
      int word,
      Side mine,
      Side theirs) {}

  /** The annotators, and the first of the disagreements that are left. */
  public record Overview(List<Annotator> annotators, int left, List<Disagreement> disagreements) {}

  private record Opinion(
      long id, long sentence, long revision, String annotator, List<Sentence> versions) {
    Sentence theirs() {
      return versions.get(0);
    }

    Sentence mineThen() {
      return versions.get(1);
    }

    Sentence mine() {
      return versions.get(2);
    }
  }

  private final Database db;
  private final Models models;

  public Opinions(Database db, Models models) {
    this.db = db;
    this.models = models;
  }

  /**
   * Keeps an imported sentence beside a row's own annotation, unless it is only that again. Call it
   * in a transaction.
   */
  boolean add(Row row, Sentence imported, String file) {
    Sentence mine = row.sentence();
    Sentence theirs = Answers.annotation(Drafts.given(imported), imported, false);
    String name = imported.comment(Answers.ANNOTATOR);
    if (Objects.equals(name, mine.comment(Answers.ANNOTATOR))
        && sameWords(mine, theirs)
        && Judgement.of(mine, theirs).stream().noneMatch(Opinions::needsSettling)) {
      return false;
    }
    db.update(
        "REPLACE INTO opinions (sentence, annotator, theirs, mine) VALUES (?, ?, ?, ?)",
        row.id(),
        name == null ? file : name,
        Packed.of(theirs),
        row.packed());
    return true;
  }

  private static boolean sameWords(Sentence first, Sentence second) {
    return Arrays.equals(first.column(Column.FORM), second.column(Column.FORM));
  }

  /** A fact that only the other has looked at is offered too, or that work would be lost. */
  private static boolean needsSettling(Judgement judgement) {
    return judgement.differs()
        || (judgement.kind() == Kind.PROPOSITION && judgement.first() == null);
  }

  private List<Opinion> read(String condition, Object... values) {
    return db.list(
        "SELECT opinions.id, sentences.id, revision, annotator, theirs, mine, sentences.sentence FROM opinions"
            + (" JOIN sentences ON sentences.id = opinions.sentence WHERE "
                + condition
                + " ORDER BY opinions.id"),
        r ->
            new Opinion(
                r.getLong(1),
                r.getLong(2),
                r.getLong(3),
                r.getString(4),
                Packed.read(List.of(r.getBytes(5), r.getBytes(6), r.getBytes(7)))),
        values);
  }

  /** The other annotator's version of a row. */
  Sentence theirs(long opinion, long sentence) {
    List<Opinion> found = read("opinions.id = ? AND sentences.id = ?", opinion, sentence);
    require(!found.isEmpty(), "the other annotator's version is gone");
    return found.get(0).theirs();
  }

  public Overview overview() {
    List<Opinion> opinions = read(Sentences.WORKED);
    Set<String> upheld =
        Set.copyOf(
            db.list(
                "SELECT opinion || ' ' || kind || ' ' || word FROM upheld", r -> r.getString(1)));
    Map<String, List<Opinion>> byName = new TreeMap<>();
    List<Disagreement> shown = new ArrayList<>();
    int left = 0;
    for (Opinion opinion : opinions) {
      byName.computeIfAbsent(opinion.annotator, first -> new ArrayList<>()).add(opinion);
      if (sameWords(opinion.mine(), opinion.theirs())) {
        for (Judgement own : Judgement.of(opinion.mine(), opinion.theirs())) {
          if (needsSettling(own)
              && !upheld.contains(opinion.id + " " + own.kind() + " " + own.word())
              && left++ < PAGE) {
            shown.add(disagreement(opinion, own));
          }
        }
      }
    }
    return new Overview(
        byName.entrySet().stream().map(own -> annotator(own.getKey(), own.getValue())).toList(),
        left,
        shown);
  }

  private static Annotator annotator(String name, List<Opinion> opinions) {
    List<Opinion> comparable =
        opinions.stream().filter(own -> sameWords(own.mineThen(), own.theirs())).toList();
    Map<Kind, Agreement> agreement = new EnumMap<>(Kind.class);
    comparable.stream()
        .flatMap(own -> Judgement.of(own.mineThen(), own.theirs()).stream())
        .filter(Judgement::isShared)
        .forEach(
            own ->
                agreement.merge(
                    own.kind(),
                    new Agreement(own.differs() ? 0 : 1, 1),
                    (a, b) -> new Agreement(a.same + b.same, a.shared + b.shared)));
    return new Annotator(name, opinions.size(), opinions.size() - comparable.size(), agreement);
  }

  private Disagreement disagreement(Opinion opinion, Judgement own) {
    return new Disagreement(
        opinion.id,
        opinion.annotator,
        opinion.sentence,
        opinion.revision,
        PlainFact.words(opinion.mine()),
        own.kind(),
        own.word(),
        side(opinion.mine(), own, own.first()),
        side(opinion.theirs(), own, own.second()));
  }

  private Side side(Sentence sentence, Judgement own, @Nullable String text) {
    PlainFact fact = null;
    if (text != null && own.kind() == Kind.ARC) {
      fact = PlainFact.arc(sentence, own.word());
    } else if (text != null && own.kind() == Kind.PROPOSITION && models.task().hasRoles()) {
      FactReader reader = new FactReader(models.current().model(), 1);
      List<PlainFact> facts = reader.facts(reader.annotate(List.of(sentence)).get(0), true);
      fact = facts.stream().filter(each -> each.word() == own.word()).findAny().orElse(null);
    }
    return new Side(Objects.requireNonNullElse(text, ""), fact);
  }

  /** Settles a disagreement in favour of the version that is here. */
  public void uphold(long opinion, Kind kind, int word) {
    db.update("INSERT OR IGNORE INTO upheld VALUES (?, ?, ?)", opinion, kind.toString(), word);
  }

  /** Forgets an annotator's versions. What was taken over from them stays. */
  public void dismiss(String annotator) {
    db.update("DELETE FROM opinions WHERE annotator = ?", annotator);
  }
}
