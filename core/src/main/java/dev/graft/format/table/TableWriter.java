package dev.graft.format.table;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.graft.text.Printable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.QuoteMode;
import org.apache.commons.io.output.StringBuilderWriter;
import org.jspecify.annotations.Nullable;

/**
 * Turns rows into text. A row maps names to strings, numbers, booleans, and for JSON Lines to lists
 * and maps of them; it may lack any column.
 */
public final class TableWriter {
  /** Without it, Excel reads a CSV file in the system's old code page. */
  private static final String BYTE_ORDER_MARK = "\ufeff";

  /** What starts a formula, also in the full-width forms that East Asian versions accept. */
  private static final String FORMULA_SIGNS = "=+-@＝＋－＠";

  private static final CSVFormat TABS =
      CSVFormat.RFC4180.builder().setDelimiter('\t').setRecordSeparator('\n').get();

  private final TableFormat format;
  private final List<String> columns;
  private final CSVFormat plain;
  private final CSVFormat quoted;
  private final @Nullable JsonFactory json;

  /** Each column's last value and its text, since the rows of a sentence all repeat it. */
  private final @Nullable Object[] lastValues;

  private final @Nullable String[] lastCells;

  /** JSON Lines has all that a row holds, whatever the columns. */
  public TableWriter(TableFormat format, List<String> columns) {
    this.format = format;
    this.columns = List.copyOf(columns);
    plain = format == TableFormat.CSV ? CSVFormat.RFC4180 : TABS;
    quoted = plain.builder().setQuoteMode(QuoteMode.ALL).get();
    lastValues = new Object[columns.size()];
    lastCells = new String[columns.size()];
    json = format == TableFormat.JSONL ? new JsonFactory() : null;
  }

  /** What comes before the first row. */
  public String header() {
    if (json != null) {
      return "";
    }
    return (format == TableFormat.CSV ? BYTE_ORDER_MARK : "") + delimited(columns);
  }

  /** A row with its line end. */
  public String line(Map<String, ?> row) {
    if (json == null) {
      return delimited(columns.stream().map(row::get).toList());
    }
    StringBuilderWriter line = new StringBuilderWriter();
    try (JsonGenerator generator = json.createGenerator(line)) {
      write(row, generator);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return line + "\n";
  }

  /** A line of CSV or TSV with so many more empty cells. */
  public String padded(String line, int cells) {
    int end = line.length() - plain.getRecordSeparator().length();
    return line.substring(0, end) + plain.getDelimiterString().repeat(cells) + line.substring(end);
  }

  private String delimited(List<?> values) {
    StringBuilder line = new StringBuilder();
    for (int i = 0; i < values.size(); i++) {
      if (lastCells[i] == null || !Objects.equals(lastValues[i], values.get(i))) {
        lastValues[i] = values.get(i);
        lastCells[i] = cell(values.get(i), i == 0);
      }
      line.append(lastCells[i]);
    }
    return line.append(plain.getRecordSeparator()).toString();
  }

  /** A cell, after its delimiter if it is not the first. */
  private String cell(@Nullable Object value, boolean first) {
    String text = value instanceof String string ? inert(string) : Objects.toString(value, "");
    StringBuilder cell = new StringBuilder(text.length() + 3);
    try {
      // LibreOffice offers to split at semicolons too.
      (format == TableFormat.CSV && text.contains(";") ? quoted : plain).print(text, cell, first);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return cell.toString();
  }

  /** Text that neither a spreadsheet nor a terminal takes for a command. */
  private static String inert(String text) {
    String shown = Printable.of(text);
    String start = shown.stripLeading();
    return !start.isEmpty() && FORMULA_SIGNS.indexOf(start.charAt(0)) >= 0 ? "'" + shown : shown;
  }

  private static void write(@Nullable Object value, JsonGenerator out) throws IOException {
    if (value instanceof Map<?, ?> map) {
      out.writeStartObject();
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        out.writeFieldName(entry.getKey().toString());
        write(entry.getValue(), out);
      }
      out.writeEndObject();
    } else if (value instanceof List<?> list) {
      out.writeStartArray();
      for (Object item : list) {
        write(item, out);
      }
      out.writeEndArray();
    } else {
      out.writeObject(value);
    }
  }
}
