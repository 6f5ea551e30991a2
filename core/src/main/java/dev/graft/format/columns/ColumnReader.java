package dev.graft.format.columns;

import static dev.graft.format.bytes.ByteSource.MAX_BYTES;
import static dev.graft.format.bytes.ByteSource.MAX_VALUES;
import static dev.graft.format.bytes.ByteSource.MAX_WORDS;
import static dev.graft.text.Printable.count;
import static dev.graft.text.Printable.quote;

import dev.graft.error.DataException;
import dev.graft.format.bytes.ByteSource;
import dev.graft.format.bytes.LineScanner;
import dev.graft.text.Column;
import dev.graft.text.EmptyNode;
import dev.graft.text.Faults;
import dev.graft.text.MultiwordToken;
import dev.graft.text.Sentence;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads the tab-separated formats: sorts a sentence's lines by kind, and checks their ids. If its
 * {@link Faults} let it go on, a bad line becomes a word of unknown values, and a sentence whose
 * words are misnumbered is passed over.
 */
public final class ColumnReader implements Supplier<@Nullable Sentence> {
  private static final int FEATS = 5;
  private static final int DEPS = 8;
  private static final int MISC = 9;

  private final ByteSource source;
  private final Faults faults;
  private final Layout layout;
  private final LineScanner lines;
  private final Spreadsheet sheet;
  private final Table table;
  private final TableDecoder decoder;
  private final List<String> comments = new ArrayList<>();
  private final List<MultiwordToken> ranges = new ArrayList<>();
  private final List<EmptyNode> emptyNodes = new ArrayList<>();
  private long lastRangeLine;
  private int lastWord;
  private int nodesAfterWord;
  private boolean damaged;
  private boolean misnumbered;

  /** The columns that the file declared, unless they are just CoNLL-U's. */
  private @Nullable ConlluPlus plus;

  private boolean awaitsDeclaration;

  /** Whether the current line starts the next sentence, though no blank line came before it. */
  private boolean held;

  public ColumnReader(ByteSource source, Dialect dialect) {
    this.source = source;
    faults = source.faults();
    layout = dialect.layout;
    awaitsDeclaration = dialect == Dialect.CONLLUP;
    lines = new LineScanner(source);
    sheet = new Spreadsheet(lines, faults);
    table = new Table(source.name());
    decoder = new TableDecoder(dialect, table, faults);
  }

  @Override
  public @Nullable Sentence get() {
    while (held || nextSentence()) {
      held = false;
      collectLines();
      if (table.rows() > 0 && !misnumbered) {
        Sentence sentence = decoder.decode(comments, ranges, emptyNodes, plus);
        if (!damaged) {
          sheet.checkWords(sentence);
        }
        return sentence;
      }
    }
    return null;
  }

  private boolean nextSentence() {
    do {
      sheet.startSentence();
      if (!nextLine()) {
        return false;
      }
    } while (lines.length() == 0);
    return true;
  }

  private boolean nextLine() {
    boolean found = lines.next();
    if (found) {
      sheet.unquote();
    }
    return found;
  }

  private void collectLines() {
    long firstLine = lines.number();
    table.reset(firstLine);
    comments.clear();
    ranges.clear();
    emptyNodes.clear();
    if (plus != null) {
      plus.startSentence();
    }
    lastWord = 0;
    nodesAfterWord = 0;
    damaged = false;
    misnumbered = false;
    int bytes = 0;
    // Comments that a blank line parts from the words, such as a file's header, go with them.
    do {
      if (lines.length() > 0) {
        bytes += lines.length();
        try {
          readLine();
        } catch (DataException e) {
          faults.report(e);
          recover();
        }
        checkLimits(bytes);
      }
    } while (!held && nextLine() && (lines.length() > 0 || !(hasNodes() || damaged)));
    if (lastInRange() > lastWord) {
      faults.report(
          new DataException(
              source.name(),
              lastRangeLine,
              "the range ends at word %d, but the sentence has %s; correct it, or add the missing words"
                  .formatted(lastInRange(), count(lastWord, "word"))));
      ranges.clear();
    } else if (table.rows() == 0 && !damaged) {
      faults.report(
          new DataException(
              source.name(),
              firstLine,
              "no word follows these lines; add the words, or remove them"));
    }
  }

  private void checkLimits(int bytes) {
    String excess = null;
    if (bytes > MAX_BYTES) {
      excess = MAX_BYTES + " bytes";
    } else if (table.rows() > MAX_WORDS) {
      excess = MAX_WORDS + " words";
    } else if (table.values() + comments.size() > MAX_VALUES) {
      excess = MAX_VALUES + " values and comments";
    }
    if (excess != null) {
      throw lines.error("the sentence has more than " + excess + "; split it");
    }
  }

  /** Finds its place after a bad line, so that one fault is not reported on every later line. */
  private void recover() {
    String line = lines.text();
    if (lastWord > 0 && line.matches("(?s)(1[\t-]|# ?(sent_id|text|newdoc|newpar)\\b).*")) {
      held = true;
      return;
    }
    damaged = true;
    String id = line.split("[\t ;,]", 2)[0];
    int word = number(id, 0, id.length());
    if (word > 0 && word <= MAX_WORDS) {
      misnumbered |= word != lastWord + 1;
      table.acceptUnknown(lines.number());
      lastWord = word;
      nodesAfterWord = 0;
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
        throw lines.error(
            "a comment among the words; put a blank line before it, or move it above the first word");
      }
      String comment = lines.text();
      int tab = comment.indexOf('\t');
      if (tab > 0 && Spreadsheet.isError(comment.substring(0, tab))) {
        throw wrongId(comment.substring(0, tab), "expected 1");
      }
      if (layout == Layout.CONLLU && ConlluPlus.isDeclaration(comment)) {
        awaitsDeclaration = false;
        plus = ConlluPlus.isDeclaredBy(comment) ? new ConlluPlus(comment, lines) : null;
        if (plus != null) {
          return;
        }
      }
      comments.add(comment);
      return;
    }
    if (awaitsDeclaration) {
      awaitsDeclaration = false;
      throw lines.error(
          "CoNLL-U Plus starts with '# global.columns = ID FORM ...'; add that line, or use --from conllu");
    }
    table.split(lines);
    if (plus != null) {
      plus.rearrange(table, lines);
    }
    checkCells();
    String id = table.pending(0);
    if (number(id, 0, id.length()) == lastWord + 1) {
      table.accept(lines.number());
      lastWord++;
      nodesAfterWord = 0;
    } else if (layout.isUniversal() && isPair(id, '-')) {
      readRange(id);
    } else if (layout.isUniversal() && isPair(id, '.')) {
      readEmptyNode(id);
    } else {
      throw wrongId(id, "expected " + (lastWord + 1));
    }
  }

  private static boolean isPair(String id, char separator) {
    int at = id.indexOf(separator);
    return number(id, 0, at) >= 0 && number(id, at + 1, id.length()) >= 0;
  }

  private DataException wrongId(String id, String expected) {
    return lines.error(
        "found ID " + quote(id) + ", " + expected + "; " + Hints.forId(id, lastWord, layout));
  }

  private void checkCells() {
    int width = table.pendingWidth();
    if (width > Table.MAX_COLUMNS) {
      throw lines.error("the line has more than " + Table.MAX_COLUMNS + " columns");
    }
    if (width < layout.minimumWidth() || (!layout.hasRoles() && width > layout.minimumWidth())) {
      int expected = Math.max(table.rows() > 0 ? table.width(0) : 0, layout.minimumWidth());
      throw lines.error(
          "found %s, expected %d for %s; %s"
              .formatted(
                  count(width, "column"),
                  expected,
                  layout.title(),
                  Hints.forWidth(lines, width, layout)));
    }
    if (table.pending(0).isEmpty()) {
      throw lines.error("the line starts with a tab; put the ID first");
    }
    if (table.emptyColumn() >= 0) {
      throw lines.error(layout.columnName(table.emptyColumn()) + " is empty; write _ for no value");
    }
    if (layout == Layout.CONLLU && table.pending(DEPS).equals("Y")) {
      throw lines.error("DEPS is Y, as in Universal Propositions' older layout; use --from up1");
    }
    for (int column = 1; table.hasHash() && column < width; column++) {
      String cell = table.pending(column);
      if (Spreadsheet.isError(cell) && comments.stream().noneMatch(line -> line.contains(cell))) {
        throw lines.error(
            "%s is %s, the error of a formula; restore it, and %s"
                .formatted(layout.columnName(column), quote(cell), Spreadsheet.AS_TEXT));
      }
    }
  }

  private void readRange(String id) {
    int dash = id.indexOf('-');
    int first = number(id, 0, dash);
    int last = number(id, dash + 1, id.length());
    String fault = null;
    if (last <= first) {
      fault = last == first ? "has only one word" : "runs backwards";
    } else if (last > MAX_WORDS) {
      fault = "ends past the limit of " + MAX_WORDS + " words";
    } else if (first <= lastInRange()) {
      fault = "overlaps the one before it";
    } else if (first > 1 && lastWord == 0) {
      throw wrongId(id, "expected 1");
    } else if (first != lastWord + 1) {
      fault = "does not start at the next word, " + (lastWord + 1);
    }
    if (fault != null) {
      throw lines.error(
          "the range "
              + quote(id)
              + " "
              + fault
              + "; give the ids of the token's first and last word");
    }
    for (int column = 2, width = interlineWidth(); column < width; column++) {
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
    String expected = lastWord + "." + ++nodesAfterWord;
    if (!id.equals(expected)) {
      throw wrongId(id, "expected " + (lastWord + 1) + ", or " + expected + " for an empty node");
    }
    if (!ranges.isEmpty() && ranges.get(ranges.size() - 1).first() > lastWord) {
      throw lines.error(
          "an empty node between a range and its first word; move it above the range");
    }
    List<Field> fields = layout.fields();
    String[] values = new String[Column.values().length];
    Arrays.fill(values, Sentence.BLANK);
    for (int column = 1, width = interlineWidth(); column < width; column++) {
      if (column > fields.size() || fields.get(column - 1).kind() == Field.Kind.HEAD) {
        requireBlank(column, "an empty node");
      } else {
        values[fields.get(column - 1).column().ordinal()] = table.pending(column);
      }
    }
    emptyNodes.add(new EmptyNode(lastWord, List.of(values)));
  }

  /** The columns to read of a range or an empty node. Those of CoNLL-U Plus are only kept. */
  private int interlineWidth() {
    if (plus == null) {
      return table.pendingWidth();
    }
    plus.keepInterline(table);
    return layout.minimumWidth();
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
}
