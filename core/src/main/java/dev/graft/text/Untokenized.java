package dev.graft.text;

import java.util.ArrayList;
import java.util.List;

/** Sentences of which only the start and the end are known. Their tokens are cut at spaces. */
public final class Untokenized {
  private static final String COMMENT = "tokens";
  private static final String UNKNOWN = "unknown";

  private Untokenized() {}

  /** Whether a sentence says nothing of its tokens. */
  public static boolean is(Sentence sentence) {
    return UNKNOWN.equals(sentence.comment(COMMENT));
  }

  /**
   * The sentences between these places of a text, with the gaps in MISC. No sentence holds a blank
   * line, so one that is given with it becomes two.
   *
   * @param bounds each one's start and end as indexes of the string, in order
   */
  public static List<Sentence> of(String text, int[] bounds, DocumentInfo document, Origin origin) {
    List<Sentence> sentences = new ArrayList<>();
    List<String> forms = new ArrayList<>();
    List<String> misc = new ArrayList<>();
    boolean newParagraph = true;
    for (int i = 0; i < bounds.length; i += 2) {
      for (int at = skip(text, bounds[i], true); at < bounds[i + 1]; ) {
        int end = Math.min(bounds[i + 1], skip(text, at, false));
        forms.add(text.substring(at, end));
        at = skip(text, end, true);
        String gap = Spacing.escape(text, end, at);
        misc.add(
            gap.isEmpty()
                ? "SpaceAfter=No"
                : gap.equals("\\s") ? Sentence.BLANK : "SpacesAfter=" + gap);
        boolean blankLine = gap.indexOf("\\n") != gap.lastIndexOf("\\n");
        if (blankLine || at >= bounds[i + 1]) {
          List<String> comments = sentences.isEmpty() ? document.comments() : new ArrayList<>();
          comments.addAll(newParagraph ? List.of("# newpar") : List.of());
          sentences.add(
              Sentence.of(forms.toArray(String[]::new))
                  .column(Column.MISC, misc.toArray(String[]::new))
                  .comments(comments)
                  .comment(COMMENT, UNKNOWN)
                  .origin(origin)
                  .build());
          forms.clear();
          misc.clear();
          newParagraph = blankLine || (i + 2 < bounds.length && at < bounds[i + 2]);
        }
      }
    }
    return sentences;
  }

  private static int skip(String text, int from, boolean spaces) {
    int at = from;
    while (at < text.length() && Spacing.isSpace(text.charAt(at)) == spaces) {
      at++;
    }
    return at;
  }
}
