package dev.graft.bench.sweep;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDPageContentStream;
import org.apache.pdfbox.pdmodel.font.PDFont;
import org.apache.pdfbox.pdmodel.font.PDType1Font;
import org.apache.pdfbox.pdmodel.font.Standard14Fonts;
import org.apache.poi.xwpf.usermodel.XWPFDocument;
import org.jsoup.nodes.Entities;

/** Writes paragraphs as each kind of document, or as a record each. */
final class DocumentFiles {
  /** By their extensions. */
  static final List<String> KINDS = List.of("md", "html", "docx", "pdf", "jsonl", "csv");

  private static final Pattern LINE = Pattern.compile("\\S.{0,90}(?= |$)|\\S+|$");
  private static final int LINES_A_PAGE = 55;

  private DocumentFiles() {}

  static void write(List<String> paragraphs, String kind, Path file) throws IOException {
    switch (kind) {
      case "md" -> lines("# Title\n", paragraphs, text -> text + "\n", file);
      case "html" ->
          lines("<!doctype html>", paragraphs, text -> "<p>" + Entities.escape(text), file);
      case "jsonl" ->
          lines(
              "",
              paragraphs,
              text -> JsonNodeFactory.instance.objectNode().put("text", text).toString(),
              file);
      case "csv" ->
          lines(
              "year,text", paragraphs, text -> "2020,\"" + text.replace("\"", "\"\"") + '"', file);
      case "docx" -> word(paragraphs, file);
      default -> pdf(paragraphs, file);
    }
  }

  private static void lines(
      String head, List<String> paragraphs, UnaryOperator<String> line, Path file)
      throws IOException {
    Files.writeString(
        file, head + "\n" + String.join("\n", paragraphs.stream().map(line).toList()));
  }

  private static void word(List<String> paragraphs, Path file) throws IOException {
    try (XWPFDocument document = new XWPFDocument();
        OutputStream out = Files.newOutputStream(file)) {
      paragraphs.forEach(text -> document.createParagraph().createRun().setText(text));
      document.write(out);
    }
  }

  private static void pdf(List<String> paragraphs, Path file) throws IOException {
    // The standard fonts have few letters.
    List<String> lines =
        paragraphs.stream()
            .flatMap(text -> LINE.matcher(text.replaceAll("[^ -~]", "x")).results())
            .map(MatchResult::group)
            .toList();
    PDFont font = new PDType1Font(Standard14Fonts.FontName.HELVETICA);
    try (PDDocument document = new PDDocument()) {
      for (int from = 0; from < lines.size(); from += LINES_A_PAGE) {
        PDPage page = new PDPage();
        document.addPage(page);
        try (PDPageContentStream content = new PDPageContentStream(document, page)) {
          content.beginText();
          content.setFont(font, 10);
          content.newLineAtOffset(72, 740);
          for (String line : lines.subList(from, Math.min(lines.size(), from + LINES_A_PAGE))) {
            content.showText(line);
            content.newLineAtOffset(0, -12);
          }
          content.endText();
        }
      }
      document.save(file.toFile());
    }
  }
}
