package dev.graft.format.columns;

import dev.graft.text.Column;
import dev.graft.text.ExtraColumn;
import dev.graft.text.MultiwordToken;
import dev.graft.text.Sentence;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A column of a {@link Layout}.
 *
 * @param column the sentence's column that it shows; for heads, DEPREL
 * @param kept whether its cells can differ from what the sentence would give, and so are kept as an
 *     {@link ExtraColumn} until {@code column} is replaced
 */
record Field(String name, Kind kind, Column column, boolean kept) {
  private static final String[] NUMBERS = new String[256];

  static {
    for (int i = 0; i < NUMBERS.length; i++) {
      NUMBERS[i] = Integer.toString(i);
    }
  }

  enum Kind {
    /** A column of the sentence. */
    VALUE,
    /** The only tag of its layout: XPOS, or UPOS where there is none. */
    TAG,
    HEAD,
    /** Of the token before CoNLL-2008 split it: on its first word's line, and blank after. */
    UNSPLIT,
    /** Like {@link #UNSPLIT}, but no stage replaces it. */
    UNSPLIT_GOLD,
    /** Nothing that Graft uses or can work out. */
    OPAQUE
  }

  /** Whether the sentence takes its values from this field. */
  boolean isRead() {
    return kind == Kind.VALUE || kind == Kind.TAG || kind == Kind.HEAD;
  }

  ExtraColumn keep(String key, String[] cells) {
    return new ExtraColumn(key, kind == Kind.UNSPLIT_GOLD ? Column.FORM : column, cells);
  }

  /** The cells that were kept under this key, if they still hold. */
  static String @Nullable [] kept(Sentence sentence, String key) {
    for (ExtraColumn extra : sentence.extraColumns()) {
      if (extra.name().equals(key)) {
        return extra.values();
      }
    }
    return null;
  }

  /** The cells that the sentence's own values give. */
  String[] derive(Sentence sentence) {
    boolean coarse = kind != Kind.VALUE && column == Column.XPOS && !sentence.has(Column.XPOS);
    String[] cells = sentence.column(coarse ? Column.UPOS : column);
    if (kind == Kind.OPAQUE) {
      Arrays.fill(cells, Sentence.BLANK);
    }
    for (int id = 1; kind == Kind.HEAD && id <= cells.length; id++) {
      int head = sentence.head(id);
      cells[id - 1] = head == Sentence.NO_HEAD ? Sentence.BLANK : number(Math.max(head, -1));
    }
    if (kind == Kind.UNSPLIT || kind == Kind.UNSPLIT_GOLD) {
      for (MultiwordToken token : sentence.multiwordTokens()) {
        Arrays.fill(cells, token.first(), token.last(), Sentence.BLANK);
        if (column == Column.FORM) {
          cells[token.first() - 1] = token.form();
        }
      }
    }
    return cells;
  }

  /** The cells of the ID column. */
  static String[] ids(int size) {
    String[] ids = Arrays.copyOfRange(NUMBERS, 1, size + 1);
    for (int id = NUMBERS.length; id <= size; id++) {
      ids[id - 1] = number(id);
    }
    return ids;
  }

  static String number(int value) {
    return value >= 0 && value < NUMBERS.length ? NUMBERS[value] : Integer.toString(value);
  }
}
