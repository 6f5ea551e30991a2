package dev.graft.format;

import dev.graft.error.GraftException;
import dev.graft.format.columns.ColumnReader;
import dev.graft.format.columns.ConlluPlus;
import dev.graft.format.columns.MarkInCell;
import dev.graft.text.Misc;
import dev.graft.text.Printable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tells a format from a file's name and first lines. Columns are numbered from 1 here. */
final class FormatDetector {
  private static final int MAX_ROWS = 400;

  /** Enough for a title, a header and the first words. */
  private static final int FIRST_LINES = 8;

  private final String head;
  private final List<String> comments = new ArrayList<>();
  private final List<String> lines = new ArrayList<>();

  /** The lines that are words, split at tabs. */
  private final List<String[]> rows = new ArrayList<>();

  private FormatDetector(String marked, boolean whole) {
    head = marked.replace("\ufeff", "");
    String[] all = head.replace('\r', '\n').split("\n", -1);
    // A line that is cut off says nothing about its width, unless it is all there is.
    int usable = whole || all.length == 1 ? all.length : all.length - 1;
    for (int i = 0; i < usable && lines.size() < MAX_ROWS; i++) {
      // A spreadsheet may have quoted any cell.
      String line = all[i].replace("\"", "").strip();
      if (line.startsWith("#")) {
        comments.add(line);
      } else if (!line.isEmpty()) {
        lines.add(line);
        String[] cells = line.split("\t", -1);
        for (int cell = 0; cell < cells.length; cell++) {
          cells[cell] = Misc.without(cells[cell].strip(), MarkInCell.KEY);
        }
        if (cells.length > 1 && isNumber(cells[0])) {
          rows.add(cells);
        }
      }
    }
  }

  /**
   * Gives the format, or refuses a file that could be in several.
   *
   * @param whole whether {@code head} is the whole file
   */
  static Format detect(String name, String head, boolean whole, Fields fields) {
    Format named = Format.ofFile(name);
    if (named != Format.BRAT && hasSpans(head)) {
      return Format.SPANS;
    }
    if (named != null && !named.isReadable()) {
      throw new GraftException(name + ": " + named + " is for output only");
    }
    if (named != null && named != Format.TEXT && named != Format.CONLLU) {
      return named;
    }
    FormatDetector file = new FormatDetector(head, whole);
    if (named == Format.CONLLU) {
      return file.kindOfConllu();
    }
    if (named == Format.TEXT) {
      Format other = file.despiteName(name);
      if (other != null) {
        throw new GraftException(
            "%s: the name says text but the lines say %s; choose with --from %s or --from text"
                .formatted(name, other, other));
      }
      return named;
    }
    Format found = file.byContent(name);
    if (found == null) {
      throw new GraftException(
          name
              + ": cannot tell the format from the first lines, which have "
              + Printable.count(file.width(), "column")
              + " (CoNLL-U has 10); name it with --from");
    }
    if (found == Format.TEXT) {
      file.refuseStructure(name, fields);
    }
    return found;
  }

  /** Whether the first line is JSON with a text and propositions, and without words. */
  private static boolean hasSpans(String head) {
    String start = head.replace("\ufeff", "").stripLeading();
    if (!start.startsWith("{")) {
      return false;
    }
    String line = start.lines().findFirst().orElse("").replaceAll("\\s", "");
    return line.contains("\"propositions\":")
        && line.contains("\"text\":")
        && !line.contains("\"words\":");
  }

  /** A format that was named; but CoNLL-U with more columns is known as that, and keeps them. */
  static Format refine(Format given, String head, boolean whole) {
    if (given != Format.CONLLU) {
      return given == Format.JSONL && hasSpans(head) ? Format.SPANS : given;
    }
    Format kind = new FormatDetector(head, whole).kindOfConllu();
    return kind.isConllu() ? kind : given;
  }

  /** The format of a .txt file that holds no running text, as spreadsheets name their files so. */
  private @Nullable Format despiteName(String name) {
    if (startsWith("{", "\"") && head.contains("\"words\"")) {
      return Format.JSONL;
    }
    if (isPlus()) {
      return Format.CONLLUP;
    }
    Format columns = startsWithWords() && width() >= 10 ? byColumns(name) : null;
    return columns == null && hasDamagedRow() ? kindOfConllu() : columns;
  }

  /** The tokenizer would take separators, quotes and tags for words. */
  private void refuseStructure(String name, Fields fields) {
    if (DocumentFormat.ofFile(name) == DocumentFormat.CSV) {
      throw CsvRecords.noHeader(name, head, fields);
    }
    if (startsWith("<", "?xml") || startsWith("<", "!doctype")) {
      throw new GraftException(
          name
              + ": this is XML; put its text in a .txt file, or use --from text to read all of it as text");
    }
  }

  private boolean startsWith(String first, String second) {
    String start = head.stripLeading();
    return start.startsWith(first)
        && start.substring(1).stripLeading().regionMatches(true, 0, second, 0, second.length());
  }

  private @Nullable Format byContent(String name) {
    if (head.isBlank()) {
      return Format.CONLLU;
    }
    if (startsWith("{", "\"") || startsWith("[", "{")) {
      return Format.JSONL;
    }
    if (isPlus()) {
      return Format.CONLLUP;
    }
    if (startsWithWords()) {
      return byColumns(name);
    }
    // Damaged columns go to the reader, which names the fault, and not to the tokenizer.
    boolean damaged =
        hasConlluComments()
            || Format.hasExtension(name, ".conll")
            || (!rows.isEmpty() && rows.get(0).length >= 10)
            || hasDamagedRow();
    return damaged ? kindOfConllu() : Format.TEXT;
  }

  /** Whether an early line is a word's, whatever separates its cells. */
  private boolean hasDamagedRow() {
    for (String line : lines.subList(0, Math.min(lines.size(), FIRST_LINES))) {
      if (Character.isDigit(line.charAt(0)) && line.indexOf('_') >= 0) {
        List<String> cells = List.of(line.split("[\\h,;|]+"));
        if (cells.size() >= 10 && cells.contains("_")) {
          return true;
        }
      }
    }
    return false;
  }

  private boolean startsWithWords() {
    return !rows.isEmpty() && (lines.get(0).startsWith("1\t") || lines.get(0).startsWith("1-"));
  }

  private boolean hasConlluComments() {
    for (String comment : comments) {
      if (comment.startsWith("# sent_id") || comment.startsWith("# text =")) {
        return true;
      }
    }
    return false;
  }

  private @Nullable Format byColumns(String name) {
    int width = width();
    if (width >= 12 && isHead(9) && isHead(10)) {
      if (hasHeads(9) || hasHeads(10) || has(13, "Y")) {
        return Format.CONLL09;
      }
    }
    if (width >= 11 && hasHeads(9) && !isHead(10)) {
      return Format.CONLL08;
    }
    if (hasConlluComments()) {
      return kindOfConllu();
    }
    if (!isHead(7)) {
      return width == 8 || hasHeads(9) ? Format.CONLL08 : width == 10 ? Format.CONLLU : null;
    }
    boolean plain = comments.isEmpty() && rows.size() == lines.size() && !has(9, "Y");
    if (width == 10
        && plain
        && (hasHeads(9) || (Format.hasExtension(name, ".conll") && isHead(10)))) {
      return Format.CONLLX;
    }
    return width == 10 || hasHeads(7) ? kindOfConllu() : null;
  }

  private boolean isPlus() {
    return comments.stream().anyMatch(ConlluPlus::isDeclaredBy);
  }

  private Format kindOfConllu() {
    if (isPlus()) {
      return Format.CONLLUP;
    }
    if (has(9, "Y")) {
      return Format.UP1;
    }
    return rows.stream().anyMatch(row -> row.length > 10) ? Format.CONLLU_ROLES : Format.CONLLU;
  }

  private int width() {
    return rows.isEmpty() ? 0 : rows.get(0).length;
  }

  /** Whether a column has nothing but numbers and blanks. */
  private boolean isHead(int column) {
    for (String[] row : rows) {
      if (row.length >= column && !isNumber(row[column - 1]) && !row[column - 1].equals("_")) {
        return false;
      }
    }
    return true;
  }

  private boolean hasHeads(int column) {
    for (String[] row : rows) {
      if (row.length >= column && isNumber(row[column - 1])) {
        return isHead(column);
      }
    }
    return false;
  }

  private boolean has(int column, String value) {
    for (String[] row : rows) {
      if (row.length >= column && row[column - 1].equals(value)) {
        return true;
      }
    }
    return false;
  }

  private static boolean isNumber(String cell) {
    return ColumnReader.number(cell, 0, cell.length()) >= 0;
  }
}
