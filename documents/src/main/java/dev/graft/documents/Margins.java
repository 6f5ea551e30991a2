package dev.graft.documents;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Finds running headers, footers and page numbers: lines at a page's edge that stand apart from its
 * body, and that recur on other pages or only count them.
 */
final class Margins {
  /** The share of a page's height, at either end, in which they may stand. */
  private static final double EDGE = 0.2;

  /** In ems; a body's lines are closer than this. */
  private static final double APART = 1.45;

  private static final Pattern DIGITS = Pattern.compile("\\d+");
  private static final Pattern PAGE_NUMBER =
      Pattern.compile(
          "[-–—\\[ ]*((?i:page|pagina|pag\\.|seite|página|p\\.) ?)?(\\d{1,4}|[ivx]{1,5})( ?(of|di|von|de|/) ?\\d+)?[-–—\\] ]*");

  /** The number of pages on which each line stands at its height, whatever its numbers. */
  private final Map<String, Integer> counts = new HashMap<>();

  private final int pages;

  private Margins(List<List<Line>> all) {
    pages = all.size();
    all.forEach(
        page ->
            page.stream()
                .map(Margins::key)
                .distinct()
                .forEach(key -> counts.merge(key, 1, Integer::sum)));
  }

  /** The pages without them. */
  static List<List<Line>> removed(List<List<Line>> pages) {
    Margins margins = new Margins(pages);
    return pages.stream().map(margins::body).toList();
  }

  private static String key(Line line) {
    return Math.round(line.y() / 4) + " " + DIGITS.matcher(line.text()).replaceAll("0");
  }

  private List<Line> body(List<Line> page) {
    List<Line> sorted = new ArrayList<>(page);
    sorted.sort(Comparator.comparingDouble(Line::y));
    Set<Line> margins = new HashSet<>(margin(sorted));
    Collections.reverse(sorted);
    margins.addAll(margin(sorted));
    return page.stream().filter(line -> !margins.contains(line)).toList();
  }

  /** The longest run of such lines from one edge. */
  private List<Line> margin(List<Line> lines) {
    // The pages of a form letter have most lines in common, and those are its body.
    boolean form =
        lines.stream().filter(line -> !isAtEdge(line)).filter(this::recurs).count() * 2
            > lines.size();
    int end = 0;
    for (int i = 0; i < lines.size() && isAtEdge(lines.get(i)); i++) {
      Line line = lines.get(i);
      if (!PAGE_NUMBER.matcher(line.text()).matches()
          && (form || !recurs(line) || isHeading(line, lines))) {
        break;
      }
      if (i + 1 == lines.size()
          || Math.abs(lines.get(i + 1).y() - line.y()) > APART * line.size()) {
        end = i + 1;
      }
    }
    return lines.subList(0, end);
  }

  /** Chapters start at the same height too, and may differ only in their numbers. */
  private static boolean isHeading(Line line, List<Line> page) {
    return page.stream().filter(other -> other.size() * 1.15 < line.size()).count() * 2
        > page.size();
  }

  private static boolean isAtEdge(Line line) {
    return line.y() < EDGE * line.pageHeight() || line.y() > (1 - EDGE) * line.pageHeight();
  }

  private boolean recurs(Line line) {
    return counts.getOrDefault(key(line), 0) >= (pages <= 6 ? 2 : 3);
  }
}
