package dev.graft.format;

import dev.graft.error.GraftException;
import dev.graft.error.Names;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The formats that hold raw text among other things. They are read, and never written. */
public enum DocumentFormat {
  PDF("pdf"),
  DOCX("docx|docm|dotx"),
  HTML("html?|xhtml"),
  MARKDOWN("md|markdown"),
  /** A document a row, under a header. Tabs or semicolons may stand for the commas. */
  CSV("csv|tsv"),
  /** A document a JSON object. */
  RECORDS("ndjson");

  private final String extensions;

  DocumentFormat(String extensions) {
    this.extensions = extensions;
  }

  /** The format of this name, or null if it is none of these. */
  public static @Nullable DocumentFormat named(String name) {
    String label = name.strip().toLowerCase(Locale.ROOT);
    for (DocumentFormat format : values()) {
      if (label.equals(format.toString())) {
        return format;
      }
    }
    return byExtension(label);
  }

  /** The format whose extension a file has, under any {@code .gz}. */
  public static @Nullable DocumentFormat ofFile(String name) {
    String lower = name.toLowerCase(Locale.ROOT);
    String plain =
        lower.endsWith(".gz") ? lower.substring(0, lower.length() - ".gz".length()) : lower;
    return plain.contains(".") ? byExtension(plain.substring(plain.lastIndexOf('.') + 1)) : null;
  }

  private static @Nullable DocumentFormat byExtension(String extension) {
    for (DocumentFormat format : values()) {
      if (extension.matches(format.extensions)) {
        return format;
      }
    }
    return null;
  }

  /** A binary format, known by its first bytes or else by its name, unless that promises text. */
  static @Nullable DocumentFormat ofBytes(String name, byte[] head) {
    if (Format.ofFile(name) != null) {
      return null;
    }
    String start = new String(head, StandardCharsets.ISO_8859_1);
    if (start.startsWith("%PDF-1.") || start.startsWith("%PDF-2.")) {
      return PDF;
    }
    if (start.startsWith("PK\3\4") && start.contains("word/") && start.contains("_rels/")) {
      return DOCX;
    }
    DocumentFormat named = ofFile(name);
    return named != null && named.isBinary() ? named : null;
  }

  /** A textual format, known by its name and first lines; null for plain text and annotation. */
  static @Nullable DocumentFormat ofText(String name, String head, Fields fields) {
    DocumentFormat named = ofFile(name);
    Format other = Format.ofFile(name);
    String start = head.replace("\ufeff", "").stripLeading();
    if (named == CSV) {
      return CsvRecords.hasHeader(start, fields) ? CSV : null;
    }
    if (named != null) {
      return named;
    }
    if (other == Format.JSONL || other == null) {
      if (JsonRecords.startsSo(start, fields)) {
        return RECORDS;
      }
    }
    if (other == Format.TEXT
        && start.indexOf('\t') > 0
        && CsvRecords.isTabbedHeader(start, fields)) {
      throw new GraftException(
          name
              + ": the name says text but the lines say a table; choose with --from csv or --from text");
    }
    boolean html =
        start.startsWith("<") && start.matches("(?is)(<\\?xml[^>]*>\\s*)?<(!doctype\\s+)?html.*");
    return other == null && html ? HTML : null;
  }

  public boolean isBinary() {
    return this == PDF || this == DOCX;
  }

  /** Whether a file holds any number of documents. */
  public boolean hasRecords() {
    return this == CSV || this == RECORDS;
  }

  @Override
  public String toString() {
    return Names.of(this);
  }
}
