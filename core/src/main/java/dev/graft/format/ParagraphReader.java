package dev.graft.format;

import dev.graft.error.DataException;
import dev.graft.text.Origin;
import dev.graft.text.Paragraph;
import dev.graft.text.Spacing;
import java.io.Closeable;
import java.io.IOException;
import java.io.Reader;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Streams the documents of raw text as paragraphs, or as lines if the format has one sentence a
 * line.
 */
public final class ParagraphReader implements Closeable {
  /** The most characters in a piece, and so in a sentence. */
  public static final int MAX_LENGTH = 1 << 16;

  private final Source source;
  private final Paragraph.Kind kind;
  private final DocumentIds ids;
  private final Consumer<DataException> warnings;

  /** It starts small, since a server or a library is often given one sentence. */
  private char[] buffer = new char[1 << 10];

  // The document that is being read.
  private @Nullable RawText text;
  private String prefix = "";
  private int position;
  private int limit;
  private boolean ended;
  private char previous;
  private long offset;
  private long line;
  private long pieces;
  private boolean warned;

  public ParagraphReader(Source source, Consumer<DataException> warnings) {
    this(source, new DocumentIds(), warnings);
  }

  /**
   * Reads a source, which closes with this reader.
   *
   * @param ids those of the job's earlier documents
   * @param warnings told of the first sentence break that had to be forced
   */
  public ParagraphReader(Source source, DocumentIds ids, Consumer<DataException> warnings) {
    this.source = source;
    this.ids = ids;
    this.warnings = warnings;
    kind =
        switch (source.format()) {
          case LINES -> Paragraph.Kind.SENTENCE;
          case TOKENS -> Paragraph.Kind.TOKENS;
          default -> Paragraph.Kind.TEXT;
        };
  }

  /** A file's name without its folder and extension, and with nothing that an id may not hold. */
  public static String documentId(String file) {
    return DocumentIds.of(file);
  }

  /** The next piece, which has a visible character, or null at the end. */
  public @Nullable Paragraph read() {
    Paragraph piece = text == null ? null : read(text);
    while (piece == null && (text = source.nextText()) != null) {
      prefix = ids.prefix(text.document().id());
      line = text.line();
      position = 0;
      limit = 0;
      ended = false;
      previous = 0;
      offset = 0;
      pieces = 0;
      piece = read(text);
    }
    return piece;
  }

  private @Nullable Paragraph read(RawText from) {
    long lineBefore = line;
    for (fill(from.reader()); position < limit; fill(from.reader())) {
      int c = Character.codePointAt(buffer, position, limit);
      if (!Spacing.isBlank(c)) {
        return piece(from, pieces == 0 || line - lineBefore > 1);
      }
      advance(position + Character.charCount(c));
    }
    return null;
  }

  private Paragraph piece(RawText from, boolean newParagraph) {
    int end = end();
    Paragraph piece =
        new Paragraph(
            new String(buffer, position, end - position),
            kind,
            prefix + "-" + (pieces + 1),
            offset,
            new Origin(source.name(), source.documentFormat() == null ? line : from.line())
                .in(from.document()),
            from.source(),
            pieces == 0,
            newParagraph,
            end == limit || Spacing.isSpace(buffer[end]));
    pieces++;
    advance(end);
    return piece;
  }

  /** The place after the last visible character of the piece that starts here. */
  private int end() {
    int stop = Math.min(limit, position + MAX_LENGTH);
    int needed = kind == Paragraph.Kind.TEXT ? 2 : 1;
    int end = position;
    int lineEnds = 0;
    for (int i = position; i < stop && lineEnds < needed; i++) {
      if (Spacing.isSpace(buffer[i])) {
        lineEnds += Spacing.lineEnds(buffer[i - 1], buffer[i]);
      } else {
        end = i + 1;
        lineEnds = 0;
      }
    }
    return lineEnds >= needed || stop == limit ? end : position + cut();
  }

  /** Where to end a piece of a paragraph that is too long: at the surest sentence break. */
  private int cut() {
    String window = new String(buffer, position, MAX_LENGTH);
    int end = kind == Paragraph.Kind.TEXT ? lastMatch(Cuts.SURE, window) : 0;
    if (end == 0 && kind == Paragraph.Kind.TEXT) {
      end = lastMatch(Cuts.LIKELY, window);
    }
    if (end > 0) {
      return end;
    }
    if (!warned) {
      warned = true;
      warnings.accept(
          new DataException(
              source.name(),
              line,
              "no sentence ends within %d characters, so a break was forced; put a blank line where one belongs"
                  .formatted(MAX_LENGTH)));
    }
    end = lastMatch(Cuts.WORD, window);
    end = end > 0 ? end : lastMatch(Cuts.CHARACTER, window);
    return end > 0 ? end : window.offsetByCodePoints(MAX_LENGTH, -2);
  }

  /** The end of a pattern's last match, or 0. It is nearly always close to the window's end. */
  private static int lastMatch(Pattern pattern, String window) {
    int end = 0;
    for (int reach = MAX_LENGTH / 64; end == 0 && reach <= MAX_LENGTH; reach *= 8) {
      Matcher matcher = pattern.matcher(window).region(MAX_LENGTH - reach, MAX_LENGTH - 1);
      for (matcher.useTransparentBounds(true); matcher.find(); ) {
        end = matcher.end();
      }
    }
    return end;
  }

  /** Compiled only when a paragraph is too long. */
  private static final class Cuts {
    static final Pattern SURE =
        Pattern.compile("[.!?](?<=\\p{Ll}{5}.)(?=\\s{1,9}\\p{Lu}[\\p{Ll} ])");
    static final Pattern LIKELY = Pattern.compile("[.!?।؟。](?=\\s)");
    static final Pattern WORD = Pattern.compile("\\S(?=\\s)");
    static final Pattern CHARACTER = Pattern.compile("[^\\p{C}](?=[^\\p{M}\\p{C}])");
  }

  private void advance(int end) {
    for (; position < end; position++) {
      char c = buffer[position];
      line += Spacing.lineEnds(previous, c);
      offset += Character.isSurrogatePair(previous, c) ? 0 : 1;
      previous = c;
    }
  }

  /** Reads on until the buffer holds more than the longest piece, or the rest of the text. */
  private void fill(Reader reader) {
    if (ended || limit - position > MAX_LENGTH) {
      return;
    }
    System.arraycopy(buffer, position, buffer, 0, limit - position);
    limit -= position;
    position = 0;
    try {
      while (!ended && limit < 4 * MAX_LENGTH) {
        if (limit == buffer.length) {
          buffer = Arrays.copyOf(buffer, 4 * limit);
        }
        int count = reader.read(buffer, limit, buffer.length - limit);
        ended = count < 0;
        limit += Math.max(count, 0);
      }
    } catch (IOException e) {
      throw source.failure(e);
    }
  }

  @Override
  public void close() {
    source.close();
  }
}
