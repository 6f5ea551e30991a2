package dev.graft.documents;

import dev.graft.format.Prose;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.commonmark.ext.footnotes.FootnotesExtension;
import org.commonmark.ext.front.matter.YamlFrontMatterBlock;
import org.commonmark.ext.front.matter.YamlFrontMatterExtension;
import org.commonmark.ext.front.matter.YamlFrontMatterNode;
import org.commonmark.ext.front.matter.parser.YamlSubsetParser;
import org.commonmark.ext.gfm.tables.TableCell;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.node.Block;
import org.commonmark.node.Code;
import org.commonmark.node.HardLineBreak;
import org.commonmark.node.HtmlBlock;
import org.commonmark.node.HtmlInline;
import org.commonmark.node.Image;
import org.commonmark.node.ListItem;
import org.commonmark.node.Node;
import org.commonmark.node.OrderedList;
import org.commonmark.node.SoftLineBreak;
import org.commonmark.node.SourceSpan;
import org.commonmark.node.Text;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;
import org.commonmark.parser.SourceLine;

/** The prose of Markdown, as commonmark parses it, with each word's place in the file. */
final class Markdown {
  private static final Parser PARSER =
      Parser.builder()
          .extensions(
              List.of(
                  TablesExtension.create(),
                  FootnotesExtension.create(),
                  YamlFrontMatterExtension.create(FrontMatter::new)))
          .includeSourceSpans(IncludeSourceSpans.BLOCKS_AND_INLINES)
          .build();

  private static final Pattern ENTITY = Pattern.compile("&#?\\w{1,32};");
  private static final Pattern NUMBER = Pattern.compile("\\d{1,9}[.)]");

  /**
   * commonmark fails on a value that is only the quote of a string which starts on the next line.
   */
  private static final class FrontMatter extends YamlSubsetParser {
    private static final Pattern LONE_QUOTE = Pattern.compile("(?<=[\\s:-])[\"']\\s*+$");

    @Override
    public void onNextLine(YamlFrontMatterBlock block, SourceLine line) {
      Matcher quote = LONE_QUOTE.matcher(line.getContent());
      super.onNextLine(block, quote.find() ? line.substring(0, quote.start()) : line);
    }
  }

  private final String source;
  private final Prose prose;

  /** The last place whose code points were counted, and their number. */
  private int counted;

  private int codePoints;

  /** Whether an item has only its number so far. */
  private boolean numbered;

  /** Whether this is inside an inline element that holds no prose. */
  private boolean hidden;

  private Markdown(String source, Prose prose) {
    this.source = source;
    this.prose = prose;
  }

  static void read(String source, Prose prose) {
    prose.standsFor(source);
    new Markdown(source, prose).visit(PARSER.parse(source));
  }

  private void visit(Node node) {
    boolean block = node instanceof Block || node instanceof TableCell;
    if (block && !numbered) {
      prose.endParagraph();
    }
    if (node instanceof Text text) {
      add(text.getLiteral(), start(node), end(node), true);
    } else if (node instanceof Code code) {
      int start = start(node);
      while (source.startsWith("`", start)) {
        start++;
      }
      add(code.getLiteral(), start, end(node), false);
    } else if (node instanceof SoftLineBreak) {
      endLine(node);
    } else if (node instanceof HardLineBreak) {
      prose.endLine();
    } else if (node instanceof HtmlInline tag) {
      readTag(tag.getLiteral());
    } else if (node instanceof HtmlBlock) {
      readHtml(node);
    } else if (node instanceof YamlFrontMatterNode field) {
      prose.describe(field.getKey(), String.join(", ", field.getValues()));
    } else if (!(node instanceof Image)) {
      if (node instanceof ListItem && node.getParent() instanceof OrderedList) {
        addNumber(node);
      }
      for (Node child = node.getFirstChild(); child != null; child = child.getNext()) {
        visit(child);
      }
    }
    if (block) {
      prose.endParagraph();
      numbered = false;
      hidden = false;
    }
  }

  /**
   * A wrapped line goes on, but the tokenizer must see where a hyphen ends one or an item starts
   * one.
   */
  private void endLine(Node node) {
    boolean hyphen = node.getPrevious() instanceof Text before && before.getLiteral().endsWith("-");
    if (hyphen
        || (node.getNext() instanceof Text after
            && after.getLiteral().matches("\\(\\w{1,4}\\) .*"))) {
      prose.endLine();
    } else {
      prose.space();
    }
  }

  private void addNumber(Node item) {
    Matcher number = NUMBER.matcher(source).region(start(item), end(item));
    if (number.find()) {
      add(number.group() + " ", number.start(), number.end(), false);
      numbered = true;
    }
  }

  private void readTag(String tag) {
    if (tag.matches("(?is)<br\\b.*")) {
      prose.endLine();
    } else if (tag.matches("(?is)</?(p|li|div)\\b.*")) {
      prose.endParagraph();
    } else if (tag.matches("(?is)</?(script|style|del)\\b.*")) {
      hidden = !tag.startsWith("</");
    }
  }

  /** The marks of the quotation or item around the HTML are blanked, so that its places hold. */
  private void readHtml(Node block) {
    int start = start(block);
    StringBuilder html = new StringBuilder();
    for (SourceSpan line : block.getSourceSpans()) {
      html.append(" ".repeat(line.getInputIndex() - start - html.length()));
      html.append(source, line.getInputIndex(), line.getInputIndex() + line.getLength());
    }
    Html.read(
        html.toString(),
        prose,
        text ->
            add(
                text.getWholeText(),
                start + text.sourceRange().startPos(),
                start + text.sourceRange().endPos(),
                false));
  }

  private int start(Node node) {
    return node.getSourceSpans().isEmpty() ? counted : node.getSourceSpans().get(0).getInputIndex();
  }

  private int end(Node node) {
    List<SourceSpan> spans = node.getSourceSpans();
    return spans.isEmpty()
        ? source.length()
        : spans.get(spans.size() - 1).getInputIndex() + spans.get(spans.size() - 1).getLength();
  }

  /** Adds a text that is written between two places, perhaps with escapes and entities. */
  private void add(String text, int from, int to, boolean escapes) {
    int at = from;
    for (int i = 0; i < text.length() && !hidden; ) {
      int end = i + Character.charCount(text.codePointAt(i));
      Matcher entity =
          at < to && source.charAt(at) == '&' ? ENTITY.matcher(source).region(at, to) : null;
      int start = at;
      if (entity != null && entity.lookingAt() && !text.startsWith(entity.group(), i)) {
        at = entity.end();
      } else if (text.charAt(i) > ' ') {
        while (start < to && !source.regionMatches(start, text, i, end - i)) {
          start++;
        }
        if (start >= to) {
          // The parser has replaced a character, such as a NUL.
          start = Math.min(at, to - 1);
        } else if (escapes && source.startsWith("\\\\", start)) {
          start++;
        }
        at = start + end - i;
        while (end < text.length()
            && at < to
            && isPlain(text.charAt(end))
            && text.charAt(end) == source.charAt(at)) {
          end++;
          at++;
        }
      } else if (at < to && source.charAt(at) <= ' ') {
        at++;
      }
      if (text.charAt(i) <= ' ') {
        prose.space();
      } else {
        prose.add(text.substring(i, end), offset(start), offset(at));
        numbered = false;
      }
      i = end;
    }
  }

  private static boolean isPlain(char c) {
    return c > ' ' && c != '&' && c != '\\' && !Character.isSurrogate(c);
  }

  private int offset(int index) {
    codePoints +=
        index < counted
            ? -source.codePointCount(index, counted)
            : source.codePointCount(counted, index);
    counted = index;
    return codePoints;
  }
}
