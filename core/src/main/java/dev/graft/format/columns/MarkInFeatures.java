package dev.graft.format.columns;

import dev.graft.text.Column;
import dev.graft.text.Marks;
import dev.graft.text.Misc;
import dev.graft.text.Sentence;
import java.util.List;

/**
 * CoNLL-2009 has no comments, so {@code # unchecked} goes among the first word's predicted
 * features, which its scorer does not read.
 */
final class MarkInFeatures {
  private static final String KEY = "Unchecked";
  private static final int POS = 4;
  private static final int PFEAT = 7;
  private static final List<Column> TAGS =
      List.of(Column.LEMMA, Column.UPOS, Column.XPOS, Column.FEATS);

  private MarkInFeatures() {}

  static void write(Sentence sentence, String[][] columns) {
    String mark = sentence.comment(Marks.UNCHECKED);
    if (mark == null) {
      return;
    }
    // One tag of two is written, and that loss must not pass for a correction.
    Sentence written =
        sentence.toBuilder()
            .column(Column.UPOS, ColumnRenderer.blanks(sentence))
            .column(Column.XPOS, Layout.CONLL09.fields().get(POS - 1).derive(sentence))
            .build();
    String entries = mark.replace(tagEntry(sentence), tagEntry(written)).replaceAll("[\\s|]+", ",");
    columns[PFEAT] = columns[PFEAT].clone();
    columns[PFEAT][0] = Misc.with(columns[PFEAT][0], KEY, entries);
  }

  private static String tagEntry(Sentence sentence) {
    return "tag:" + Checksums.hex(Checksums.hash(sentence, TAGS));
  }

  /** Moves the mark, if there is one, from the table to the comments. */
  static void read(Table table, List<String> comments) {
    String entries = Misc.get(table.get(0, PFEAT), KEY);
    if (entries != null) {
      table.set(0, PFEAT, Misc.without(table.get(0, PFEAT), KEY));
      comments.add("# " + Marks.UNCHECKED + " = " + entries.replace(',', ' '));
    }
  }
}
