package dev.graft.workbench.facts;

import dev.graft.text.Column;
import dev.graft.text.Misc;
import dev.graft.text.MultiwordToken;
import dev.graft.text.Sentence;
import dev.graft.text.Tokens;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * A row of the table of facts as the page shows it.
 *
 * @param word the predicate's id
 * @param modal empty if there is none
 */
public record PlainFact(
    int word,
    String predicate,
    String lemma,
    String roleset,
    String meaning,
    String modal,
    boolean negated,
    List<Part> parts) {
  /**
   * An argument.
   *
   * @param name what its role means
   * @param first its first word, or 0 if it stands in the lead-in of a list
   */
  public record Part(String role, String name, int first, int last, String text) {}

  /** A word's arc in the same form, for comparing trees. */
  public static PlainFact arc(Sentence tree, int id) {
    int head = tree.head(id);
    String relation = tree.get(Column.DEPREL, id);
    Part part =
        new Part(
            relation, relation + " of", head, head, head == 0 ? "the sentence" : tree.form(head));
    return new PlainFact(id, tree.form(id), "", "", "", "", false, List.of(part));
  }

  /** The verb that it is filed under: "pay" for "payment" too. */
  public String verb() {
    int dot = roleset.lastIndexOf('.');
    return (dot > 0 ? roleset.substring(0, dot) : lemma).replace('_', ' ').toLowerCase(Locale.ROOT);
  }

  /** A sentence's words, each with the space that follows it. */
  public static List<String> words(Sentence sentence) {
    List<String> words = new ArrayList<>();
    for (MultiwordToken token : Tokens.of(sentence)) {
      List<String> own = new ArrayList<>();
      for (int id = token.first(); id <= token.last(); id++) {
        own.add(sentence.form(id));
      }
      String inner = String.join("", own).equals(token.form()) ? "" : " ";
      for (int i = 0; i < own.size(); i++) {
        words.add(
            own.get(i) + (i < own.size() - 1 ? inner : Misc.spaceAfter(token.misc()) ? " " : ""));
      }
    }
    return words;
  }
}
