package dev.graft.format;

import dev.graft.error.GraftException;
import dev.graft.text.DocumentInfo;
import dev.graft.text.SourceMap;
import java.io.StringReader;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What a {@link ProseReader} finds in a document: paragraphs, with a blank line between two. */
public final class Prose {
  /** The most characters, which would fill some 10,000 pages. */
  public static final int MAX_LENGTH = 32_000_000;

  private static final String PARAGRAPH = "\n\n";

  private final String name;
  private final StringBuilder text = new StringBuilder();
  private final SourceMap source = new SourceMap();
  private final Map<String, String> metadata = new LinkedHashMap<>();
  private final Consumer<String> warnings;
  private long offset;
  private @Nullable String original;

  /** What parts the text so far from any more. */
  private String gap = "";

  Prose(String name, Consumer<String> warnings) {
    this.name = name;
    this.warnings = warnings;
  }

  /** Adds text, in which each run of ASCII white space becomes one space. */
  public void add(String more) {
    for (int from = 0, at = 0; at <= more.length(); at++) {
      if (at == more.length() || more.charAt(at) <= ' ') {
        append(more, from, at);
        from = at + 1;
        if (at < more.length()) {
          space();
        }
      }
    }
  }

  /** Says that offsets count in this text of the file, and not in the prose. */
  public void standsFor(String file) {
    original = file;
  }

  /** Adds a word, or part of one, that stands for these code points of the file. */
  public void add(String word, long from, long to) {
    long length = append(word, 0, word.length());
    if (length > 0) {
      source.add(offset - length, length, from, to);
    }
  }

  private int append(String more, int from, int to) {
    if (from == to) {
      return 0;
    }
    if (text.length() + to - from > MAX_LENGTH) {
      throw failure("it has more than %d characters of text; split it".formatted(MAX_LENGTH));
    }
    if (!text.isEmpty()) {
      text.append(gap);
      offset += gap.length();
    }
    gap = "";
    int length = more.codePointCount(from, to);
    text.append(more, from, to);
    offset += length;
    return length;
  }

  public void space() {
    gap = gap.isEmpty() ? " " : gap;
  }

  /** Ends a line; two in a row end a paragraph. */
  public void endLine() {
    gap = gap.startsWith("\n") ? PARAGRAPH : "\n";
  }

  public void endParagraph() {
    gap = PARAGRAPH;
  }

  /** What is added next stands on this page. */
  public void page(int number) {
    if (source.page(offset) != number) {
      source.addPage(offset, number);
    }
  }

  /** Keeps a fact about the document, unless it is empty. */
  public void describe(String key, @Nullable String value) {
    if (value != null && !value.isBlank()) {
      metadata.put(key, value);
    }
  }

  public boolean isEmpty() {
    return text.isEmpty();
  }

  /** Tells the user of a part that could not be read. */
  public void warn(String cause) {
    warnings.accept(name + ": " + cause);
  }

  /** What to throw if the document cannot be read. */
  public GraftException failure(String cause) {
    return new GraftException(name + ": " + cause);
  }

  RawText toText(String id) {
    return new RawText(
        new DocumentInfo(id, metadata), new StringReader(text.toString()), source, 1, original);
  }
}
