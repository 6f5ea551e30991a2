package dev.graft.documents;

import dev.graft.format.Prose;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Joins a PDF's lines into paragraphs, also across columns, pages and the footnotes between. */
final class PdfParagraphs {
  private static final Pattern BULLET =
      Pattern.compile("^(" + Line.BULLET + " *|[–o] +(?=\\p{Lu}))");
  private static final Pattern ITEM = Pattern.compile(Line.MARKER + " .*");
  private static final Pattern NOTE = Pattern.compile("[\\d⁰¹²³⁴-⁹*†‡].*");

  /** The lines on either side of one that show where its right margin is. */
  private static final int WITNESSES = 6;

  /** A step down of this many times the usual one leaves room between paragraphs. */
  private static final double SPACED = 1.18;

  private final Prose prose;
  private final List<Line> body = new ArrayList<>();
  private final Deque<List<Line>> notes = new ArrayDeque<>();

  /** For each size of type, the usual step from a line to the next in its paragraph. */
  private final Map<Integer, Float> leading = new HashMap<>();

  PdfParagraphs(List<List<Line>> pages, Prose prose) {
    this.prose = prose;
    Map<Integer, List<Float>> steps = new HashMap<>();
    Map<Float, Integer> letters = new HashMap<>();
    for (List<Line> page : pages) {
      for (int i = 0; i < page.size(); i++) {
        Line line = page.get(i);
        letters.merge(line.size(), line.text().length(), Integer::sum);
        if (i > 0
            && Character.isLowerCase(line.text().charAt(0))
            && isBelow(page.get(i - 1), line)) {
          steps
              .computeIfAbsent(Math.round(line.size()), size -> new ArrayList<>())
              .add(line.y() - page.get(i - 1).y());
        }
      }
    }
    steps.forEach(
        (size, all) -> leading.put(size, all.stream().sorted().toList().get(all.size() / 2)));
    float usual =
        letters.entrySet().stream()
            .max(Map.Entry.comparingByValue())
            .map(Map.Entry::getKey)
            .orElse(0f);
    List<Line> before = List.of();
    for (List<Line> page : pages) {
      int end = firstNote(page, usual);
      body.addAll(page.subList(Math.min(end, repeatedCells(page, before)), end));
      before = page;
      if (end < page.size()) {
        notes.add(page.subList(end, page.size()));
      }
    }
  }

  /** How many of a page's first lines repeat the head of a table that began before it. */
  private static int repeatedCells(List<Line> page, List<Line> before) {
    int cells = 0;
    for (Line cell : page) {
      if (before.stream()
          .noneMatch(
              old -> old.text().equals(cell.text()) && Math.abs(old.left() - cell.left()) < 1)) {
        break;
      }
      cells++;
    }
    boolean row =
        cells > 1
            && page.get(cells - 1).left() > page.get(0).right()
            && page.get(cells - 1).y() < page.get(0).y() + 3 * page.get(0).size();
    return row ? cells : 0;
  }

  /** Footnotes end a page in smaller type, and start with their mark. */
  private static int firstNote(List<Line> page, float usual) {
    int first = page.size();
    for (int i = page.size() - 1; i > 0 && page.get(i).size() < 0.93 * usual; i--) {
      first = NOTE.matcher(page.get(i).text()).matches() ? i : first;
    }
    return first;
  }

  void write() {
    write(body, true);
    writeNotes(Integer.MAX_VALUE);
  }

  private void writeNotes(int beforePage) {
    while (!notes.isEmpty() && notes.element().get(0).page() < beforePage) {
      write(notes.remove(), false);
    }
  }

  private void write(List<Line> lines, boolean withNotes) {
    for (int i = 0; i < lines.size(); i++) {
      Line line = lines.get(i);
      if (i == 0 || !goesOn(lines, i)) {
        writeNotes(withNotes ? line.page() : 0);
        prose.endParagraph();
      } else if (lines.get(i - 1).text().matches(".*\\S[-‐\\u00ad]")) {
        // The tokenizer knows the language, and so whether the hyphen is the word's own.
        prose.endLine();
      } else {
        prose.space();
      }
      prose.page(line.page());
      prose.add(BULLET.matcher(line.text()).replaceFirst(""));
    }
    prose.endParagraph();
  }

  /** Whether a line goes on with the paragraph of the one before it. */
  private boolean goesOn(List<Line> lines, int i) {
    Line last = lines.get(i - 1);
    Line line = lines.get(i);
    if (BULLET.matcher(line.text()).find() || !line.hasSizeOf(last)) {
      return false;
    }
    boolean item = ITEM.matcher(line.text()).matches();
    boolean plainly = !item && !last.isFinished() && Character.isLowerCase(line.text().charAt(0));
    if (isBelow(last, line)) {
      if (!isNext(last, line)) {
        return false;
      }
    } else if (line.page() == last.page() && last.y() - line.y() < line.pageHeight() / 4) {
      // Only a new column goes this far up; less is a new cell.
      return false;
    } else if (!plainly && (last.isFinished() ? item : line.bold() != last.bold())) {
      return false;
    }
    if (item
        && (line.left() < last.left() - 1
            || (last.isFinished() && line.left() > last.left() + 1))) {
      return false;
    }
    return plainly || last.right() + line.firstWord() + line.size() > margin(lines, i - 1);
  }

  private static boolean isBelow(Line last, Line line) {
    return line.page() == last.page()
        && line.y() > last.y() + line.size() / 2
        && line.left() < last.right()
        && line.right() > last.left() - 4 * line.size();
  }

  private boolean isNext(Line last, Line line) {
    return isBelow(last, line)
        && line.hasSizeOf(last)
        && line.y() - last.y()
            < SPACED * leading.getOrDefault(Math.round(line.size()), 1.25f * line.size());
  }

  /** How far a line could have run: as far as those that are set close above and below it. */
  private float margin(List<Line> lines, int i) {
    float right = lines.get(i).right();
    int from = i;
    int to = i;
    while (from > Math.max(0, i - WITNESSES) && isNext(lines.get(from - 1), lines.get(from))) {
      right = Math.max(right, lines.get(--from).right());
    }
    while (to < Math.min(lines.size() - 1, i + WITNESSES)
        && isNext(lines.get(to), lines.get(to + 1))) {
      right = Math.max(right, lines.get(++to).right());
    }
    // A line that ends a page alone has only the lines further up to go by.
    for (int other = Math.max(0, i - WITNESSES); from == to && other < i; other++) {
      right = Math.max(right, lines.get(other).right());
    }
    return right;
  }
}
