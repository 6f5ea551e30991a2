package dev.graft.documents;

import dev.graft.format.Prose;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.poi.poifs.filesystem.FileMagic;
import org.apache.poi.xwpf.usermodel.XWPFDocument;
import org.apache.poi.xwpf.usermodel.XWPFStyle;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Element;
import org.w3c.dom.Node;

/**
 * The prose of a Word document, as POI reads it: the body with its tracked changes accepted, and
 * then the notes. Headers, footers, comments and hidden text are left out.
 */
final class Docx {
  private static final long MAX_XML = 100 << 20;
  private static final Pattern NO_PROSE =
      Pattern.compile("(?i)toc ?(\\d|heading)|source ?code|html ?preformatted");

  /** What holds no text of the final document, and the second copy of a drawing. */
  private static final Set<String> LEFT_OUT =
      Set.of("del", "moveFrom", "Fallback", "pPr", "rPr", "rt", "sdtPr");

  private final XWPFDocument document;
  private final Prose prose;
  private final WordNumbering numbering;

  private Docx(XWPFDocument document, Prose prose) {
    this.document = document;
    this.prose = prose;
    numbering = new WordNumbering(document);
  }

  static void read(byte[] bytes, Prose prose) throws IOException {
    if (bytes.length > 0 && FileMagic.valueOf(bytes) == FileMagic.OLE2) {
      throw prose.failure(
          "this Word file is encrypted, or in the old .doc format; save it as .docx without a password");
    }
    try (XWPFDocument document =
        new XWPFDocument(new ByteArrayInputStream(withoutMedia(bytes, prose)))) {
      prose.describe("title", document.getProperties().getCoreProperties().getTitle());
      prose.describe("author", document.getProperties().getCoreProperties().getCreator());
      Docx docx = new Docx(document, prose);
      docx.readBlocks(document.getDocument().getBody().getDomNode());
      document.getFootnotes().forEach(note -> docx.readBlocks(note.getCTFtnEdn().getDomNode()));
      document.getEndnotes().forEach(note -> docx.readBlocks(note.getCTFtnEdn().getDomNode()));
      if (prose.isEmpty() && !document.getAllPictures().isEmpty()) {
        throw prose.failure("it has pictures but no text; if it was scanned, run OCR on it first");
      }
    }
  }

  /** The package with its XML counted and everything else emptied, since POI would load it all. */
  private static byte[] withoutMedia(byte[] bytes, Prose prose) throws IOException {
    ByteArrayOutputStream copy = new ByteArrayOutputStream();
    Expansion expansion = new Expansion(prose, MAX_XML, "its text and markup");
    try (ZipFile zip = ZipFile.builder().setByteArray(bytes).get();
        ZipOutputStream out = new ZipOutputStream(copy)) {
      List<ZipArchiveEntry> entries = Collections.list(zip.getEntries());
      Predicate<ZipArchiveEntry> isXml = entry -> entry.getName().matches("(?is).*\\.(xml|rels)");
      for (ZipArchiveEntry entry : entries.stream().filter(isXml).toList()) {
        zip.getInputStream(entry).transferTo(expansion);
      }
      // POI takes the repetitive tables of real documents for bombs, unless they are stored plain.
      out.setLevel(Deflater.NO_COMPRESSION);
      for (ZipArchiveEntry entry : entries) {
        out.putNextEntry(new ZipEntry(entry.getName()));
        if (isXml.test(entry)) {
          zip.getInputStream(entry).transferTo(out);
        }
      }
    }
    return copy.toByteArray();
  }

  /**
   * POI's lists of paragraphs leave out content controls and text boxes, so this walks its tree.
   */
  private void readBlocks(Node parent) {
    for (Node node = parent.getFirstChild(); node != null; node = node.getNextSibling()) {
      if (is(node, "p")) {
        readParagraph(node);
      } else if (!LEFT_OUT.contains(String.valueOf(node.getLocalName()))) {
        readBlocks(node);
      }
    }
  }

  private void readParagraph(Node paragraph) {
    Node properties = child(paragraph, "pPr");
    String styleId = value(child(properties, "pStyle"));
    XWPFStyle style = document.getStyles() == null ? null : document.getStyles().getStyle(styleId);
    if (NO_PROSE
        .matcher(style == null || style.getName() == null ? styleId : style.getName())
        .matches()) {
      return;
    }
    StringBuilder text = new StringBuilder();
    List<Node> boxes = new ArrayList<>();
    gather(paragraph, text, boxes);
    boolean deleted = child(child(properties, "rPr"), "del") != null;
    String marker = deleted ? "" : numbering.next(child(properties, "numPr"), style);
    if (!text.toString().isBlank()) {
      prose.add(marker + " ");
      for (String line : text.toString().split("\n", -1)) {
        prose.add(line);
        prose.endLine();
      }
      prose.endParagraph();
    }
    boxes.forEach(this::readBlocks);
  }

  /** Text boxes are anchored in the middle of a sentence, and so are read after its paragraph. */
  private static void gather(Node parent, StringBuilder text, List<Node> boxes) {
    Node format = child(parent, "rPr");
    Node hidden = child(format, "vanish");
    if (hidden != null && !value(hidden).matches("0|false|off")) {
      return;
    }
    boolean raised = value(child(format, "vertAlign")).equals("superscript");
    for (Node node = parent.getFirstChild(); node != null; node = node.getNextSibling()) {
      String name = String.valueOf(node.getLocalName());
      switch (name) {
        case "t" -> {
          for (Node part = node.getFirstChild(); part != null; part = part.getNextSibling()) {
            text.append(raised ? Raised.of(part.getNodeValue()) : part.getNodeValue());
          }
        }
        case "tab", "ptab" -> text.append(' ');
        case "br", "cr" -> text.append('\n');
        case "noBreakHyphen" -> text.append('-');
        case "txbxContent" -> boxes.add(node);
        default -> {
          if (!LEFT_OUT.contains(name)) {
            gather(node, text, boxes);
          }
        }
      }
    }
  }

  private static boolean is(Node node, String name) {
    return name.equals(node.getLocalName());
  }

  static @Nullable Node child(@Nullable Node parent, String name) {
    Node node = parent == null ? null : parent.getFirstChild();
    while (node != null && !is(node, name)) {
      node = node.getNextSibling();
    }
    return node;
  }

  /** A property's value, or "" if it has none. */
  static String value(@Nullable Node property) {
    return attribute(property, "val");
  }

  static String attribute(@Nullable Node node, String name) {
    return node instanceof Element element
        ? Objects.toString(element.getAttributeNS(element.getNamespaceURI(), name), "")
        : "";
  }
}
