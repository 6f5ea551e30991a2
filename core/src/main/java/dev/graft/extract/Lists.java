package dev.graft.extract;

import dev.graft.extract.Asides.Marker;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Follows the lists of a document, and gives each item the scope of its lead-in. It goes by markers
 * and word order, since an item may be a sentence of its own, and since parsers know few lists.
 */
final class Lists {
  /** A list that has not ended yet. */
  private static final class Level {
    /** Null if the lead-in does not say who does the items. */
    final @Nullable Scope leadIn;

    /** The last item's marker; empty before the first. */
    String marker = "";

    Level(@Nullable Scope leadIn) {
      this.leadIn = leadIn;
    }
  }

  private static final int DEEPEST = 8;

  /** The outermost first. */
  private final List<Level> levels = new ArrayList<>();

  /** Whether the last sentence ended where an item must start. */
  private boolean itemIsDue;

  void endDocument() {
    levels.clear();
  }

  /** Reads the document's next sentence. */
  void read(Syntax syntax, Scopes scopes) {
    List<Marker> markers = syntax.asides().markers;
    boolean marked = !markers.isEmpty() && markers.get(0).first() == 1;
    boolean bare = !marked && verb(syntax, scopes, 1, syntax.size) != 0;
    if (!marked && !itemIsDue && startsParagraph(syntax) && !(bare && innermostIsUnmarked())) {
      levels.clear();
    }
    boolean item = itemIsDue || (bare && innermostIsUnmarked());
    int start = 1;
    int next = 0;
    for (int id = 1; id <= syntax.size + 1; id++) {
      Marker marker =
          next < markers.size() && markers.get(next).first() == id ? markers.get(next++) : null;
      boolean colon = syntax.word(id).equals(":") && !syntax.touchesNext(id);
      if (marker == null && !colon && id <= syntax.size) {
        continue;
      }
      int end = id - 1;
      Scope outer = item ? leadIn() : null;
      if (outer != null) {
        govern(syntax, scopes, start, end, outer);
      }
      boolean opens =
          colon
              || (marker == null
                  ? LeadIn.isUnfinished(syntax, scopes)
                  : start <= end && level(marker) < 0);
      if (opens) {
        open(LeadIn.scope(syntax, scopes, start, end, outer));
      }
      if (marker != null) {
        enter(marker);
        id = marker.last();
      }
      itemIsDue = opens || start > end;
      item = true;
      start = id + 1;
    }
  }

  private static boolean startsParagraph(Syntax syntax) {
    return syntax.sentence.comments().stream().anyMatch(line -> line.startsWith("# newpar"));
  }

  private boolean innermostIsUnmarked() {
    return !levels.isEmpty() && levels.get(levels.size() - 1).marker.isEmpty();
  }

  private @Nullable Scope leadIn() {
    return levels.isEmpty() ? null : levels.get(levels.size() - 1).leadIn;
  }

  private void open(@Nullable Scope leadIn) {
    if (innermostIsUnmarked() || levels.size() == DEEPEST) {
      levels.remove(levels.size() - 1);
    }
    levels.add(new Level(leadIn));
  }

  private void enter(Marker marker) {
    int level = innermostIsUnmarked() && itemOpens(marker) ? levels.size() - 1 : level(marker);
    if (level < 0) {
      // Items straight below an item share its lead-in.
      open(marker.text().matches("\\d+\\.\\d.*") ? null : leadIn());
      level = levels.size() - 1;
    }
    levels.subList(level + 1, levels.size()).clear();
    levels.get(level).marker = marker.text();
  }

  /** Whether a marker starts the list that a lead-in announced, and does not go on with another. */
  private boolean itemOpens(Marker marker) {
    return level(marker) < 0 || marker.text().matches("\\W*[a1i]?\\W*");
  }

  /** The innermost open list with markers of this kind, or -1. */
  private int level(Marker marker) {
    for (int level = levels.size() - 1; level >= 0; level--) {
      if (follows(levels.get(level).marker, marker.text())) {
        return level;
      }
    }
    return -1;
  }

  /** "(i)" follows "(h)", but after "(b)" it starts a list in Roman numerals. */
  private static boolean follows(String last, String marker) {
    if (!shape(last).equals(shape(marker))) {
      return false;
    }
    String before = last.replaceAll("\\W", "");
    String label = marker.replaceAll("\\W", "");
    boolean successor =
        before.length() == 1 && label.length() == 1 && before.charAt(0) + 1 == label.charAt(0);
    return successor
        || (before.matches("[ivx]+") == label.matches("[ivx]+") && !label.matches("[a1i]"));
  }

  private static String shape(String marker) {
    return marker.replaceAll("[a-z]+", "a").replaceAll("\\d+", "1");
  }

  private static void govern(Syntax syntax, Scopes scopes, int start, int end, Scope leadIn) {
    int verb = verb(syntax, scopes, start, end);
    if (verb != 0) {
      scopes.govern(verb, start, leadIn);
    }
  }

  /** The head of an item, if that is a verb without a subject or a modal of its own. */
  private static int verb(Syntax syntax, Scopes scopes, int start, int end) {
    for (int id = start; id <= end; id++) {
      boolean top = syntax.head(id) < start || syntax.head(id) > end;
      boolean opening = id == start || (id == start + 1 && syntax.is(start, "advmod"));
      boolean verb = syntax.isVerb(id) && (top || (opening && syntax.isInfinitive(id)));
      if ((verb || (top && syntax.child(id, "cop") >= start))
          && !Conditions.isCondition(syntax, id)) {
        int head = id;
        return syntax.child(id, child -> child >= start && child < head && scopes.isSubject(child))
                == 0
            ? id
            : 0;
      }
    }
    return 0;
  }
}
