package dev.graft.documents;

import dev.graft.format.Prose;
import dev.graft.format.ProseReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.IdentityHashMap;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;
import org.jsoup.parser.Parser;
import org.jsoup.select.Evaluator;
import org.jsoup.select.NodeFilter;
import org.jsoup.select.QueryParser;
import org.jspecify.annotations.Nullable;

/** The prose of a web page, as jsoup parses it. Each block is a paragraph. */
final class Html implements NodeFilter {
  /** A page names its encoding within this many bytes. */
  private static final int HEAD = 4096;

  private static final Pattern SURROGATE = Pattern.compile("\\p{Cs}");

  private static final Evaluator NO_PROSE =
      QueryParser.parse(
          "head, title, script, style, noscript, template, nav, menu, button, select, textarea, svg, iframe,"
              + " object, audio, video, canvas, del, rt, rp, annotation, pre:has(code), pre[class~=(?i)code|highlight|lang],"
              + " .highlight > pre, [hidden], [aria-hidden=true], [style~=(?i)display *: *none],"
              + " [role~=^(navigation|banner|contentinfo|search|menu|menubar|doc-backlink)$],"
              + " footer:not(article *, main *, section *, blockquote *), div[title~=^(header|footer)$]");

  private static final Set<String> BLOCKS =
      Set.of(
          ("address article aside blockquote caption center dd details dialog div dl dt fieldset figcaption figure"
                  + " footer form h1 h2 h3 h4 h5 h6 header hr legend li main nav ol p pre section summary table td th tr ul")
              .split(" "));

  private final Prose prose;

  /** Adds a text, and for Markdown its place in the file. */
  private final Consumer<TextNode> texts;

  /** The next number of each list. */
  private final IdentityHashMap<Element, Integer> numbers = new IdentityHashMap<>();

  /** An item's number waits for its text, which may stand in a block of its own. */
  private String marker = "";

  private final boolean numbersItems;

  private Html(Prose prose, @Nullable Consumer<TextNode> texts) {
    this.prose = prose;
    this.texts = texts == null ? this::add : texts;
    numbersItems = texts == null;
  }

  static void read(ProseReader.Content content, Prose prose) throws IOException {
    Charset declared =
        Jsoup.parse(new ByteArrayInputStream(content.bytes(), 0, HEAD), null, "").charset();
    // Browsers read both as windows-1252, and pages count on it.
    boolean latin =
        declared.equals(StandardCharsets.ISO_8859_1) || declared.equals(StandardCharsets.US_ASCII);
    Document page = Jsoup.parse(content.text(latin ? Charset.forName("windows-1252") : declared));
    prose.describe("title", page.title());
    prose.describe("author", page.select("meta[name=author]").attr("content"));
    page.filter(new Html(prose, null));
  }

  /** Reads HTML that stands in another file; each text knows its place in the HTML. */
  static void read(String html, Prose prose, Consumer<TextNode> texts) {
    Jsoup.parse(html, "", Parser.htmlParser().setTrackPosition(true))
        .filter(new Html(prose, texts));
  }

  @Override
  public FilterResult head(Node node, int depth) {
    if (node instanceof TextNode text) {
      texts.accept(text);
    } else if (node instanceof Element element) {
      if (BLOCKS.contains(element.normalName())) {
        prose.endParagraph();
      }
      if (element.is(NO_PROSE)) {
        return FilterResult.SKIP_ENTIRELY;
      }
      if (element.nameIs("br")) {
        prose.endLine();
      }
      Element list = element.parent();
      if (numbersItems && element.nameIs("li") && list != null && list.nameIs("ol")) {
        int number = number(element, "value", numbers.getOrDefault(list, number(list, "start", 1)));
        numbers.put(list, number + 1);
        marker = Numerals.of(number, list.attr("type")) + ". ";
      }
    }
    return FilterResult.CONTINUE;
  }

  private static int number(Element element, String attribute, int otherwise) {
    String value = element.attr(attribute).strip();
    return value.matches("\\d{1,9}") ? Integer.parseInt(value) : otherwise;
  }

  @Override
  public FilterResult tail(Node node, int depth) {
    if (BLOCKS.contains(node.normalName())) {
      prose.endParagraph();
      marker = node.nameIs("li") ? "" : marker;
    }
    return FilterResult.CONTINUE;
  }

  private void add(TextNode node) {
    // As in a browser, a reference to half a character is the replacement character.
    String text = SURROGATE.matcher(node.getWholeText()).replaceAll("\uFFFD");
    if (!text.isBlank()) {
      prose.add(marker);
      marker = "";
    }
    if (!isInside(node, "pre")) {
      prose.add(isInside(node, "sup") ? Raised.of(text) : text);
      return;
    }
    // Courts and registers publish whole documents as preformatted text.
    String[] lines = text.split("\\R", -1);
    for (int i = 0; i < lines.length; i++) {
      if (i > 0) {
        prose.endLine();
      }
      prose.add(lines[i]);
    }
  }

  private static boolean isInside(Node node, String name) {
    Node parent = node.parent();
    while (parent != null && !parent.nameIs(name) && !BLOCKS.contains(parent.normalName())) {
      parent = parent.parent();
    }
    return parent != null && parent.nameIs(name);
  }
}
