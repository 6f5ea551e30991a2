package dev.graft.format.columns;

import static dev.graft.text.Column.DEPREL;
import static dev.graft.text.Column.DEPS;
import static dev.graft.text.Column.FEATS;
import static dev.graft.text.Column.FORM;
import static dev.graft.text.Column.LEMMA;
import static dev.graft.text.Column.MISC;
import static dev.graft.text.Column.UPOS;
import static dev.graft.text.Column.XPOS;

import dev.graft.format.columns.Field.Kind;
import dev.graft.text.Column;
import dev.graft.text.Sentence;
import java.util.List;

/** The columns of a tab-separated format: an ID, the fields, and then those of the roles. */
enum Layout {
  CONLLU(
      "CoNLL-U",
      10,
      value(FORM),
      value(LEMMA),
      value(UPOS),
      value(XPOS),
      value(FEATS),
      head(),
      value(DEPREL),
      value(DEPS),
      value(MISC)),
  UP1(
      "Universal Propositions 1",
      10,
      value(FORM),
      value(LEMMA),
      value(UPOS),
      value(XPOS),
      value(FEATS),
      head(),
      value(DEPREL)),
  CONLLX(
      "CoNLL-X",
      10,
      value(FORM),
      value(LEMMA),
      new Field("CPOSTAG", Kind.VALUE, UPOS, false),
      new Field("POSTAG", Kind.VALUE, XPOS, false),
      value(FEATS),
      head(),
      value(DEPREL),
      kept("PHEAD", Kind.OPAQUE, DEPREL),
      kept("PDEPREL", Kind.OPAQUE, DEPREL)),
  CONLL08(
      "CoNLL-2008",
      8,
      kept("FORM", Kind.UNSPLIT, FORM),
      kept("LEMMA", Kind.UNSPLIT, LEMMA),
      kept("GPOS", Kind.UNSPLIT_GOLD, XPOS),
      kept("PPOS", Kind.UNSPLIT, XPOS),
      new Field("SPLIT_FORM", Kind.VALUE, FORM, false),
      new Field("SPLIT_LEMMA", Kind.VALUE, LEMMA, false),
      new Field("PPOSS", Kind.TAG, XPOS, false),
      head(),
      value(DEPREL)),
  CONLL09(
      "CoNLL-2009",
      12,
      value(FORM),
      kept("LEMMA", Kind.VALUE, LEMMA),
      kept("PLEMMA", Kind.VALUE, LEMMA),
      kept("POS", Kind.TAG, XPOS),
      kept("PPOS", Kind.TAG, XPOS),
      kept("FEAT", Kind.VALUE, FEATS),
      kept("PFEAT", Kind.VALUE, FEATS),
      kept("HEAD", Kind.HEAD, DEPREL),
      kept("PHEAD", Kind.HEAD, DEPREL),
      kept("DEPREL", Kind.VALUE, DEPREL),
      kept("PDEPREL", Kind.VALUE, DEPREL));

  private final String title;
  private final int minimumWidth;

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private final List<Field> fields;

  Layout(String title, int minimumWidth, Field... fields) {
    this.title = title;
    this.minimumWidth = minimumWidth;
    this.fields = List.of(fields);
  }

  private static Field value(Column column) {
    return new Field(column.name(), Kind.VALUE, column, false);
  }

  private static Field head() {
    return new Field("HEAD", Kind.HEAD, DEPREL, false);
  }

  private static Field kept(String name, Kind kind, Column column) {
    return new Field(name, kind, column, true);
  }

  String title() {
    return title;
  }

  /** The fewest columns of a line: the shared tasks' test files stop short of the answers. */
  int minimumWidth() {
    return minimumWidth;
  }

  /** Field {@code i} is in column {@code i + 1}, counting from 0. */
  List<Field> fields() {
    return fields;
  }

  /** The name under which a field's cells are kept. */
  String key(Field field) {
    return title + " " + field.name();
  }

  /** The field that has this {@link #key}. */
  static Field field(String key) {
    for (Layout layout : values()) {
      for (Field field : layout.fields) {
        if (key.startsWith(layout.title) && layout.key(field).equals(key)) {
          return field;
        }
      }
    }
    throw new IllegalArgumentException("no layout has " + key);
  }

  /** Whether the format has comments, multiword ranges and empty nodes. */
  boolean isUniversal() {
    return this == CONLLU || this == UP1;
  }

  boolean hasRoles() {
    return this != CONLLX;
  }

  /** Whether a column with {@code Y} for each predicate stands before the rolesets. */
  boolean marksPredicates() {
    return this == UP1 || this == CONLL09;
  }

  /** The column of the rolesets, counting from 0. One for each predicate follows it. */
  int rolesetColumn() {
    return fields.size() + (marksPredicates() ? 2 : 1);
  }

  /** What messages call a column, counting from 0. */
  String columnName(int column) {
    if (column == 0) {
      return "ID";
    }
    return column <= fields.size() ? fields.get(column - 1).name() : "column " + (column + 1);
  }

  /** Whether a sentence was read from a file of this layout. */
  boolean isSourceOf(Sentence sentence) {
    return sentence.origin().format().regionMatches(true, 0, name(), 0, name().length());
  }
}
