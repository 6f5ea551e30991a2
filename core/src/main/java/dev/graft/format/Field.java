package dev.graft.format;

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
    String[] cells = new String[sentence.size()];
    if (kind == Kind.OPAQUE) {
      Arrays.fill(cells, Sentence.BLANK);
      return cells;
    }
    boolean coarse = kind != Kind.VALUE && column == Column.XPOS && !sentence.has(Column.XPOS);
    Column source = coarse ? Column.UPOS : column;
    for (int id = 1; id <= cells.length; id++) {
      cells[id - 1] = kind == Kind.HEAD ? head(sentence.head(id)) : sentence.get(source, id);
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

  static String head(int head) {
    return head == Sentence.NO_HEAD
        ? Sentence.BLANK
        : Integer.toString(head == Sentence.BAD_HEAD ? -1 : head);
  }
}
