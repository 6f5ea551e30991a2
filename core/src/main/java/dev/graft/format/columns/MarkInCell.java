package dev.graft.format.columns;

import dev.graft.text.Column;
import dev.graft.text.Marks;
import dev.graft.text.Misc;
import dev.graft.text.Sentence;
import java.util.List;

/**
 * The shared tasks' formats have no comments, so {@code # unchecked} goes in a cell that their
 * scorers do not read. The first and the last word have it, so it outlives a deleted row or a
 * split.
 */
public final class MarkInCell {
  public static final String KEY = "Unchecked";

  private static final List<Column> TAGS =
      List.of(Column.LEMMA, Column.UPOS, Column.XPOS, Column.FEATS);

  private MarkInCell() {}

  /** PFEAT, PPOS or PDEPREL. A file in CoNLL-X may be taken for CoNLL-U, which has MISC there. */
  private static int column(Layout layout) {
    return switch (layout) {
      case CONLL09 -> 7;
      case CONLL08 -> 4;
      default -> 9;
    };
  }

  static void write(Sentence sentence, Layout layout, String[][] columns) {
    String mark = sentence.comment(Marks.UNCHECKED);
    if (mark == null) {
      return;
    }
    // What a format cannot hold must not pass for a correction.
    String held =
        layout == Layout.CONLLX
            ? mark.replaceFirst("\\s*\\bsrl\\S*", "")
            : mark.replace(tagEntry(sentence), tagEntry(withOneTag(sentence, layout)));
    int at = column(layout);
    columns[at] = columns[at].clone();
    for (int row : new int[] {0, sentence.size() - 1}) {
      columns[at][row] = Misc.with(columns[at][row], KEY, held.replaceAll("[\\s|]+", ","));
    }
  }

  private static Sentence withOneTag(Sentence sentence, Layout layout) {
    Column tag = sentence.has(Column.XPOS) ? Column.XPOS : Column.UPOS;
    Sentence.Builder written =
        sentence.toBuilder().clear(Column.UPOS).column(Column.XPOS, sentence.column(tag));
    return (layout == Layout.CONLL08 ? written.clear(Column.FEATS) : written).build();
  }

  private static String tagEntry(Sentence sentence) {
    return "tag:" + Checksums.hex(Checksums.hash(sentence, TAGS));
  }

  /** Moves the mark, if there is one, from the table to the comments. */
  static void read(Table table, Layout layout, List<String> comments) {
    String entries = null;
    for (int row = 0; row < table.rows(); row++) {
      String cell = table.get(row, column(layout));
      if (Misc.get(cell, KEY) != null) {
        entries = Misc.get(cell, KEY);
        table.set(row, column(layout), Misc.without(cell, KEY));
      }
    }
    if (entries != null) {
      comments.add("# " + Marks.UNCHECKED + " = " + entries.replace(',', ' '));
    }
  }
}
