package dev.graft.format;

import dev.graft.error.DataException;
import dev.graft.text.Printable;
import dev.graft.text.Spacing;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.apache.commons.csv.CSVException;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;

/** The rows of a table as documents. The header is the first row that names the text's column. */
final class CsvRecords implements Supplier<@Nullable RawText> {
  private static final List<Character> DELIMITERS = List.of(',', ';', '\t', '|');

  /** A title and empty rows may stand above the header. */
  private static final int HEADER_LINES = 10;

  private record Header(int line, char delimiter) {}

  private final Source source;
  private final Fields fields;
  private final String id;
  private final BoundedRecords text;
  private final int skipped;
  private final CSVParser parser;
  private final Iterator<CSVRecord> rows;
  private final List<String> names = new ArrayList<>();
  private long count;

  CsvRecords(Source source, String head, Fields fields, String id) throws IOException {
    this.source = source;
    this.fields = fields;
    this.id = id;
    Header header = header(head, fields);
    if (header == null && !head.isBlank()) {
      throw noHeader(source.name(), head, fields);
    }
    skipped = header == null ? 0 : header.line;
    text = new BoundedRecords(source.reader());
    BufferedReader lines = new BufferedReader(text);
    for (int line = 0; line < skipped; line++) {
      lines.readLine();
    }
    parser = format(header == null ? ',' : header.delimiter).parse(lines);
    rows = parser.iterator();
    CSVRecord first = next(skipped + 1);
    for (String name : first == null ? List.<String>of() : first.toList()) {
      if (!name.isBlank() && names.contains(name.strip())) {
        throw new DataException(
            source.name(),
            skipped + 1,
            "two columns are called " + Printable.quote(name) + "; rename one");
      }
      names.add(name.strip());
    }
  }

  private static CSVFormat format(char delimiter) {
    return CSVFormat.RFC4180.builder().setDelimiter(delimiter).get();
  }

  static boolean hasHeader(String head, Fields fields) {
    return header(head, fields) != null;
  }

  /** Spreadsheets save tab-delimited tables under the name of plain text. */
  static boolean isTabbedHeader(String head, Fields fields) {
    List<String> cells = List.of(head.lines().findFirst().orElse("").strip().split("\t"));
    return cells.size() > 1 && Fields.find(fields.textName(), cells) != null;
  }

  static DataException noHeader(String file, String head, Fields fields) {
    String first = head.lines().filter(line -> !line.isBlank()).findFirst().orElse("");
    return new DataException(
        file,
        1,
        "this is a table without a column %s; it starts with '%s'. Name the text's column with --text-field, or use --from text to read all of it as text"
            .formatted(
                Printable.quote(fields.textName()), Printable.shortened(first.strip(), 100)));
  }

  private static @Nullable Header header(String head, Fields fields) {
    List<String> lines = head.lines().limit(HEADER_LINES).toList();
    for (int line = 0; line < lines.size(); line++) {
      for (char delimiter : DELIMITERS) {
        try (CSVParser cells = CSVParser.parse(lines.get(line), format(delimiter))) {
          if (cells.stream()
              .anyMatch(row -> Fields.find(fields.textName(), row.toList()) != null)) {
            return new Header(line, delimiter);
          }
        } catch (IOException | UncheckedIOException e) {
          // Its quotes make sense only with another delimiter.
        }
      }
    }
    return null;
  }

  private @Nullable CSVRecord next(long line) {
    text.startRecord(source.name(), line);
    try {
      return rows.hasNext() ? rows.next() : null;
    } catch (UncheckedIOException e) {
      if (e.getCause() instanceof CSVException) {
        throw new DataException(
            source.name(),
            line,
            "a cell's quotes do not match; put the whole cell in quotes, and double those inside it");
      }
      throw source.failure(Objects.requireNonNull(e.getCause()));
    }
  }

  @Override
  public @Nullable RawText get() {
    while (true) {
      long line = skipped + parser.getCurrentLineNumber() + 1;
      CSVRecord row = next(line);
      if (row == null) {
        return null;
      }
      // A spreadsheet may end with empty rows, and DOS with Ctrl-Z.
      if (row.stream().anyMatch(cell -> !cell.chars().allMatch(Spacing::isSpace))) {
        return fields.document(record(row, line), id + "-" + ++count, source.name(), line);
      }
    }
  }

  private Map<String, String> record(CSVRecord row, long line) {
    Map<String, String> record = new LinkedHashMap<>();
    for (int i = 0; i < Math.max(row.size(), names.size()); i++) {
      String cell = i < row.size() ? row.get(i) : "";
      String name = i < names.size() ? names.get(i) : "";
      boolean stray = i >= names.size() && !cell.isBlank();
      if (stray || (i >= row.size() && name.equalsIgnoreCase(fields.textName()))) {
        throw new DataException(
            source.name(),
            line,
            "the row has %s and the header %d; put quotes around a text that has a separator or a line break"
                .formatted(Printable.count(row.size(), "cell"), names.size()));
      }
      if (!name.isEmpty() || !cell.isBlank()) {
        record.put(name.isEmpty() ? "column" + (i + 1) : name, cell);
      }
    }
    return record;
  }
}
