package dev.graft.eval;

import dev.graft.text.Column;
import dev.graft.text.Proposition;
import dev.graft.text.Roles;
import dev.graft.text.Sentence;
import dev.graft.text.Trees;
import java.util.Arrays;
import java.util.List;

/** The shared tasks' official scorers, by the points on which they differ. */
public enum Scorer {
  /** Leaves out words that are all punctuation. */
  CONLL_X("CoNLL-X"),
  /** Leaves out support (SU) predicates and arguments. */
  CONLL_2008("CoNLL-2008"),
  /** Takes senses 1 and 01 as one, and {@code A|B} as two roles. */
  CONLL_2009("CoNLL-2009"),
  /** Ignores the subtypes of relations. It scores roles as CoNLL-2009 does. */
  CONLL_2018("CoNLL 2018");

  private static final String SUPPORT = "SU";

  private final String title;

  Scorer(String title) {
    this.title = title;
  }

  /** Whether a word counts towards attachment scores. One without a gold head never does. */
  boolean scores(Sentence gold, int id) {
    return gold.head(id) != Sentence.NO_HEAD
        && (this != CONLL_X || !gold.form(id).codePoints().allMatch(Scorer::isPunctuation));
  }

  private static boolean isPunctuation(int codePoint) {
    return switch (Character.getType(codePoint)) {
      case Character.CONNECTOR_PUNCTUATION,
          Character.DASH_PUNCTUATION,
          Character.START_PUNCTUATION,
          Character.END_PUNCTUATION,
          Character.INITIAL_QUOTE_PUNCTUATION,
          Character.FINAL_QUOTE_PUNCTUATION,
          Character.OTHER_PUNCTUATION ->
          true;
      default -> false;
    };
  }

  /** The part of a word's relation that is compared. */
  String relation(Sentence sentence, int id) {
    String relation = sentence.get(Column.DEPREL, id);
    return this == CONLL_2018 ? Trees.baseRelation(relation) : relation;
  }

  boolean scores(Proposition proposition) {
    return this != CONLL_2008 || !sense(proposition).equals(SUPPORT);
  }

  /** The part of a roleset that is compared: the official scorers ignore the lemma. */
  String sense(Proposition proposition) {
    String roleset = proposition.roleset();
    if (this == CONLL_2008) {
      String[] parts = roleset.split("\\.", -1);
      return parts.length > 1 ? parts[1] : "";
    }
    int dot = roleset.indexOf('.');
    boolean split = dot > 0 && dot == roleset.lastIndexOf('.') && dot + 1 < roleset.length();
    String sense = split ? roleset.substring(dot + 1) : roleset;
    if (sense.chars().allMatch(c -> c >= '0' && c <= '9')) {
      while (sense.length() > 1 && sense.charAt(0) == '0') {
        sense = sense.substring(1);
      }
    }
    return sense;
  }

  /** The scored roles in one cell of a role column, in their canonical spelling. */
  List<String> roles(String cell) {
    if (!Roles.isScored(cell) || (this == CONLL_2008 && cell.equals(SUPPORT))) {
      return List.of();
    }
    if (this == CONLL_2008 || cell.indexOf('|') < 0) {
      return List.of(Roles.canonical(cell));
    }
    return Arrays.stream(cell.split("\\|")).map(Roles::canonical).distinct().toList();
  }

  @Override
  public String toString() {
    return title;
  }
}
