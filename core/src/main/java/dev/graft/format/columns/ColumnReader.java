package dev.graft.format.columns;

import static dev.graft.format.Failures.count;
import static dev.graft.text.Printable.quote;

import dev.graft.error.DataException;
import dev.graft.format.Format;
import dev.graft.format.SentenceReader;
import dev.graft.format.Source;
import dev.graft.format.bytes.LineScanner;
import dev.graft.text.Column;
import dev.graft.text.EmptyNode;
import dev.graft.text.MultiwordToken;
import dev.graft.text.Sentence;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the tab-separated formats: sorts a sentence's lines by kind, and checks their ids. */
public final class ColumnReader implements SentenceReader {
  private static final int FEATS = 5;
  private static final int DEPS = 8;
  private static final int MISC = 9;

  private final Source source;
  private final Layout layout;
  private final LineScanner lines;
  private final Table table;
  private final TableDecoder decoder;
  private final List<String> comments = new ArrayList<>();
  private final List<MultiwordToken> ranges = new ArrayList<>();
  private final List<EmptyNode> emptyNodes = new ArrayList<>();
  private long lastRangeLine;
  private int nodesAfterWord;

  public ColumnReader(Source source) {
    this.source = source;
    layout = Layout.of(source.format());
    lines = new LineScanner(source);
    table = new Table(source.name());
    decoder = new TableDecoder(source.format(), table);
  }

  @Override
  public @Nullable Sentence read() {
    if (!lines.nextNonBlank()) {
      return null;
    }
    collectLines();
    return decoder.decode(comments, ranges, emptyNodes);
  }

  private void collectLines() {
    long firstLine = lines.number();
    table.reset(firstLine);
    comments.clear();
    ranges.clear();
    emptyNodes.clear();
    nodesAfterWord = 0;
    int bytes = 0;
    // Comments that a blank line parts from the words, such as a file's header, go with them.
    do {
      bytes += lines.length();
      if (bytes > MAX_BYTES) {
        throw lines.error("the sentence takes up more than " + MAX_BYTES + " bytes");
      }
      if (lines.length() > 0) {
        readLine();
      }
    } while (lines.next() && (lines.length() > 0 || !hasNodes()));
    if (lastInRange() > table.rows()) {
      throw new DataException(
          source.name(),
          lastRangeLine,
          "the range ends at word "
              + lastInRange()
              + ", but the sentence has "
              + count(table.rows(), "word"));
    }
    if (table.rows() == 0) {
      throw new DataException(source.name(), firstLine, "no word follows these lines");
    }
  }

  private boolean hasNodes() {
    return table.rows() > 0 || !ranges.isEmpty() || !emptyNodes.isEmpty();
  }

  private int lastInRange() {
    return ranges.isEmpty() ? 0 : ranges.get(ranges.size() - 1).last();
  }

  private void readLine() {
    if (lines.bytes()[lines.start()] == '#') {
      if (hasNodes()) {
        throw lines.error("a comment among the words; comments go before a sentence's first word");
      }
      comments.add(lines.text());
      return;
    }
    table.split(lines);
    checkCells();
    String id = table.pending(0);
    int word = number(id, 0, id.length());
    if (word == table.rows() + 1) {
      if (word > MAX_WORDS) {
        throw lines.error("the sentence has more than " + MAX_WORDS + " words");
      }
      table.accept(lines.number());
      nodesAfterWord = 0;
    } else if (layout.isUniversal() && id.indexOf('-') > 0) {
      readRange(id);
    } else if (layout.isUniversal() && id.indexOf('.') > 0) {
      readEmptyNode(id);
    } else {
      String hint = separatorHint();
      if (word == 1) {
        hint = "; is the blank line between two sentences missing?";
      } else if (id.indexOf('-') > 0 || id.indexOf('.') > 0) {
        hint = "; if the file is CoNLL-U, use --from conllu";
      }
      throw lines.error("found ID " + quote(id) + ", expected " + (table.rows() + 1) + hint);
    }
  }

  private void checkCells() {
    int width = table.pendingWidth();
    if (width < layout.minimumWidth() || (!layout.hasRoles() && width > layout.minimumWidth())) {
      int expected = table.rows() > 0 ? table.width(0) : layout.minimumWidth();
      throw lines.error(
          "found "
              + count(width, "column")
              + ", expected "
              + expected
              + " for "
              + layout.title()
              + separatorHint());
    }
    if (table.emptyColumn() >= 0) {
      throw lines.error(layout.columnName(table.emptyColumn()) + " is empty; write _ for no value");
    }
    if (layout == Layout.CONLLU && table.pending(DEPS).equals("Y")) {
      throw lines.error("DEPS is Y, as in Universal Propositions' older layout; use --from up1");
    }
  }

  /** The likely cause of a line's faults, if it lies in how the file was saved. */
  private String separatorHint() {
    String line = lines.text();
    if (line.startsWith("\"")) {
      return "; save the file without quotes around cells";
    }
    boolean tooFew = table.pendingWidth() < layout.minimumWidth();
    for (String separator : List.of(" ", ";", ",")) {
      if (tooFew && line.split("[\t" + separator + "]+").length >= layout.minimumWidth()) {
        return "; columns must be separated by tabs, not "
            + (separator.equals(" ") ? "spaces" : quote(separator));
      }
    }
    return "";
  }

  private void readRange(String id) {
    int dash = id.indexOf('-');
    int first = number(id, 0, dash);
    int last = number(id, dash + 1, id.length());
    String fault = null;
    if (first < 0 || last < 0) {
      fault = "is not two word ids";
    } else if (last <= first) {
      fault = last == first ? "has only one word" : "runs backwards";
    } else if (last > MAX_WORDS) {
      fault = "ends past the limit of " + MAX_WORDS + " words";
    } else if (first <= lastInRange()) {
      fault = "overlaps the one before it";
    } else if (first != table.rows() + 1) {
      fault = "must stand just before word " + first;
    }
    if (fault != null) {
      throw lines.error("the range " + quote(id) + " " + fault);
    }
    for (int column = 2; column < table.pendingWidth(); column++) {
      if (column != FEATS && (column != MISC || layout != Layout.CONLLU)) {
        requireBlank(column, "a multiword token");
      }
    }
    ranges.add(
        new MultiwordToken(
            first, last, table.pending(1), table.pending(FEATS), table.pending(MISC)));
    lastRangeLine = lines.number();
  }

  private void readEmptyNode(String id) {
    String expected = table.rows() + "." + ++nodesAfterWord;
    if (!id.equals(expected)) {
      throw lines.error("found ID " + quote(id) + ", but an empty node here is " + expected);
    }
    if (!ranges.isEmpty() && ranges.get(ranges.size() - 1).first() > table.rows()) {
      throw lines.error("an empty node between a range and its first word");
    }
    List<Field> fields = layout.fields();
    String[] values = new String[Column.values().length];
    Arrays.fill(values, Sentence.BLANK);
    for (int column = 1; column < table.pendingWidth(); column++) {
      if (column > fields.size() || fields.get(column - 1).kind() == Field.Kind.HEAD) {
        requireBlank(column, "an empty node");
      } else {
        values[fields.get(column - 1).column().ordinal()] = table.pending(column);
      }
    }
    emptyNodes.add(new EmptyNode(table.rows(), List.of(values)));
  }

  private void requireBlank(int column, String node) {
    String cell = table.pending(column);
    if (!cell.equals(Sentence.BLANK)) {
      throw lines.error(
          layout.columnName(column) + " of " + node + " must be _, not " + quote(cell));
    }
  }

  /** The value of a run of digits, at most {@link Integer#MAX_VALUE}; -1 for anything else. */
  public static int number(String text, int start, int end) {
    long value = start < end ? 0 : -1;
    for (int i = start; i < end; i++) {
      int digit = text.charAt(i) - '0';
      if (digit < 0 || digit > 9) {
        return -1;
      }
      value = Math.min(10 * value + digit, Integer.MAX_VALUE);
    }
    return (int) value;
  }

  @Override
  public Format format() {
    return source.format();
  }

  @Override
  public void close() {
    source.close();
  }
}
