package dev.graft.workbench.store;

import static dev.graft.workbench.draft.Refusals.require;

import dev.graft.search.TreePattern;
import dev.graft.text.Column;
import dev.graft.text.Sentence;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds sentences that have been seen, by their words, their labels and their state. */
public final class Search {
  private static final int PAGE = 50;
  private static final int MAX_TERMS = 20;
  private static final String LABEL = "label:";
  private static final String LEMMA = "lemma:";

  public record Hit(long id, String state, boolean heldOut, String text, int corrections) {}

  public record Hits(long total, int pageSize, List<Hit> hits) {}

  private final Database db;
  private final Sentences sentences;

  public Search(Database db, Sentences sentences) {
    this.db = db;
    this.sentences = sentences;
  }

  /** What a sentence is searched in: its text, then its labels and its lemmas. */
  static String index(Sentence sentence) {
    Set<String> labels = new LinkedHashSet<>();
    for (Column column : List.of(Column.UPOS, Column.XPOS, Column.DEPREL)) {
      labels.addAll(List.of(sentence.column(column)));
    }
    sentence.propositions().forEach(p -> labels.add(p.roleset()));
    sentence.propositions().forEach(p -> p.arguments().forEach(a -> labels.add(a.role())));
    return sentence.text().toLowerCase(Locale.ROOT)
        + Stream.concat(
                labels.stream().map(Search::labelKey),
                Stream.of(sentence.column(Column.LEMMA)).distinct().map(Search::lemmaKey))
            .collect(Collectors.joining());
  }

  private static boolean isPattern(String query) {
    return query.matches("(?s)\\s*(pattern|with|without)\\s*\\{.*");
  }

  private static String lemmaKey(String lemma) {
    return "\t" + LEMMA + lemma.toLowerCase(Locale.ROOT) + "\t";
  }

  private static String labelKey(String label) {
    return "\t" + label.toUpperCase(Locale.ROOT) + "\t";
  }

  /**
   * A page of the seen sentences that match a pattern or every term of a query, the latest first.
   *
   * @param state a state, "held-out", or empty for all
   */
  public Hits find(String query, String state, int offset) {
    StringBuilder condition = new StringBuilder(Sentences.SEEN);
    List<Object> values = new ArrayList<>();
    if (state.equals("held-out")) {
      condition.append(" AND held_out = 1");
    } else if (!state.isEmpty()) {
      condition.append(" AND state = ?");
      values.add(state);
    }
    String[] terms = isPattern(query) ? new String[0] : query.strip().split("\\s+", -1);
    require(terms.length <= MAX_TERMS, "search for at most " + MAX_TERMS + " words");
    for (String term : terms) {
      if (term.startsWith(LABEL)) {
        condition.append(" AND instr(search, ?) > 0");
        values.add(labelKey(term.substring(LABEL.length())));
      } else if (term.startsWith(LEMMA)) {
        condition.append(" AND instr(search, ?) > 0");
        values.add(lemmaKey(term.substring(LEMMA.length())));
      } else if (!term.isEmpty()) {
        condition.append(" AND instr(search, ?) BETWEEN 1 AND instr(search, char(9))");
        values.add(term.toLowerCase(Locale.ROOT));
      }
    }
    if (isPattern(query)) {
      TreePattern pattern = TreePattern.parse(query);
      List<Sentence> seen = sentences.read(condition.toString(), values.toArray());
      values.add(seen.stream().filter(pattern::matches).map(Sentences::id).toList().toString());
      condition.append(" AND id IN (SELECT value FROM json_each(?))");
    }
    long total = sentences.count(condition.toString(), values.toArray());
    values.add(offset);
    List<Hit> hits =
        db.list(
            "SELECT id, state, held_out, text, corrections FROM sentences WHERE "
                + condition
                + " ORDER BY state = 'open' DESC, finished DESC, id LIMIT "
                + PAGE
                + " OFFSET ?",
            r ->
                new Hit(r.getLong(1), r.getString(2), r.getBoolean(3), r.getString(4), r.getInt(5)),
            values.toArray());
    return new Hits(total, PAGE, hits);
  }
}
