package dev.graft.documents;

import dev.graft.format.Prose;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.font.PDFont;
import org.apache.pdfbox.text.PDFTextStripper;
import org.apache.pdfbox.text.TextPosition;

/** Gathers each page's lines in the order in which they were written, which keeps columns apart. */
final class PdfLines extends PDFTextStripper {
  /** Many times what the smallest print fits on a page. */
  private static final int MAX_GLYPHS = 200_000;

  // The gaps that part cells, in ems: where the line has no space there, and in any line.
  private static final double UNSPACED_GAP = 0.3;
  private static final double WIDE_GAP = 2;

  private static final Pattern MARKER = Pattern.compile(Line.MARKER + "|\\d{1,3}|[⁰¹²³⁴-⁹]+");
  private static final Pattern BOLD = Pattern.compile("(?i)bold|black|heavy|demi|CMBX|-Medi");

  /** The glyphs between two gaps that PDFBox has noticed. */
  private record Run(String text, List<TextPosition> glyphs) {}

  private final Prose prose;
  private final List<List<Line>> pages = new ArrayList<>();
  private final List<Run> runs = new ArrayList<>();
  private final IdentityHashMap<PDFont, Boolean> boldFonts = new IdentityHashMap<>();
  private int glyphsOnPage;
  private long glyphsInAll;

  PdfLines(Prose prose) {
    this.prose = prose;
  }

  List<List<Line>> read(PDDocument document) throws IOException {
    document.getPages().forEach(page -> pages.add(new ArrayList<>()));
    writeText(document, Writer.nullWriter());
    return pages;
  }

  @Override
  protected void processTextPosition(TextPosition glyph) {
    if (++glyphsOnPage > MAX_GLYPHS || ++glyphsInAll > Prose.MAX_LENGTH) {
      throw prose.failure(
          "it has more than %d characters on a page, or %d in all"
              .formatted(MAX_GLYPHS, Prose.MAX_LENGTH));
    }
    super.processTextPosition(glyph);
  }

  @Override
  protected void writeString(String text, List<TextPosition> glyphs) {
    if (!glyphs.isEmpty()) {
      runs.add(new Run(text, List.copyOf(glyphs)));
    }
  }

  @Override
  protected void endPage(PDPage page) {
    writeLineSeparator();
    glyphsOnPage = 0;
  }

  @Override
  protected void writeParagraphStart() {
    writeLineSeparator();
  }

  @Override
  protected void writeLineSeparator() {
    // Some programs write their spaces, and then a gap without one is a tab or a new cell.
    boolean spaced = runs.stream().anyMatch(run -> run.text.strip().contains(" "));
    int from = 0;
    for (int i = 1; i <= runs.size(); i++) {
      if (i == runs.size() || startsCell(from, i, spaced)) {
        add(runs.subList(from, i));
        from = i;
      }
    }
    runs.clear();
  }

  private boolean startsCell(int from, int i, boolean spaced) {
    Run before = runs.get(i - 1);
    TextPosition last = before.glyphs.get(before.glyphs.size() - 1);
    TextPosition next = runs.get(i).glyphs.get(0);
    double gap = (next.getXDirAdj() - right(last)) / size(last);
    boolean hasSpace = before.text.endsWith(" ") || runs.get(i).text.startsWith(" ");
    return gap > (spaced && !hasSpace ? UNSPACED_GAP : WIDE_GAP)
        && !(i == from + 1 && MARKER.matcher(before.text.strip()).matches());
  }

  private void add(List<Run> line) {
    List<TextPosition> glyphs =
        line.stream()
            .flatMap(run -> run.glyphs.stream())
            .filter(glyph -> !glyph.getUnicode().isBlank())
            .toList();
    if (glyphs.isEmpty()) {
      return;
    }
    TextPosition usual =
        glyphs.stream()
            .sorted(Comparator.comparingDouble(PdfLines::size))
            .toList()
            .get(glyphs.size() / 2);
    String text =
        line.stream().map(run -> text(run, usual)).collect(Collectors.joining(" ")).strip();
    int firstWord = Math.min(glyphs.size(), Math.max(1, (text + " ").indexOf(' ')));
    float left = glyphs.get(0).getXDirAdj();
    pages
        .get(getCurrentPageNo() - 1)
        .add(
            new Line(
                text,
                getCurrentPageNo(),
                usual.getDir() % 180 == 0 ? usual.getPageHeight() : usual.getPageWidth(),
                left,
                right(glyphs.get(glyphs.size() - 1)),
                usual.getYDirAdj(),
                right(glyphs.get(firstWord - 1)) - left,
                size(usual),
                glyphs.stream().allMatch(this::isBold)));
  }

  private static String text(Run run, TextPosition usual) {
    Predicate<TextPosition> raised =
        glyph ->
            size(glyph) < 0.9 * size(usual)
                && glyph.getYDirAdj() < usual.getYDirAdj() - 0.15 * size(usual);
    if (run.glyphs.stream().noneMatch(raised)) {
      return run.text;
    }
    return run.glyphs.stream()
        .map(glyph -> raised.test(glyph) ? Raised.of(glyph.getUnicode()) : glyph.getUnicode())
        .collect(Collectors.joining());
  }

  private boolean isBold(TextPosition glyph) {
    return boldFonts.computeIfAbsent(
        glyph.getFont(), font -> BOLD.matcher(String.valueOf(font.getName())).find());
  }

  private static float right(TextPosition glyph) {
    return glyph.getXDirAdj() + glyph.getWidthDirAdj();
  }

  private static float size(TextPosition glyph) {
    return Math.max(1, Math.abs(glyph.getYScale()));
  }
}
