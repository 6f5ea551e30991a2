package dev.graft.format.picture;

import dev.graft.format.columns.ConfidenceMarks;
import dev.graft.text.Column;
import dev.graft.text.Confidence;
import dev.graft.text.Printable;
import dev.graft.text.Proposition;
import dev.graft.text.Proposition.Argument;
import dev.graft.text.RoleFiller;
import dev.graft.text.Roles;
import dev.graft.text.Sentence;
import dev.graft.text.Span;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One sentence's picture: arcs above the words, and below them a row for each proposition. */
final class SvgPanel {
  private static final int MARGIN = 20;
  private static final int HEADING_FONT = 14;
  private static final int WORD_FONT = 15;
  private static final int LABEL_FONT = 11;
  private static final int LINE = 18;
  private static final int LEVEL = 22;
  private static final int CORNER = 8;
  private static final int PADDING = 8;
  private static final int BAR_HEIGHT = 34;
  private static final int ROW = BAR_HEIGHT + 8;

  /** Arcs leave a head this far from its centre, where its own arrow arrives. */
  private static final int PORT = 7;

  /** Words move apart to fit this many characters of a meaning; a tooltip has the rest. */
  private static final int MEANING_LENGTH = 26;

  /** A box under the words of a predicate or an argument. */
  private record Bar(String style, Span span, String label, String meaning) {
    String shortMeaning() {
      return Printable.shortened(meaning, MEANING_LENGTH);
    }
  }

  private final Sentence sentence;
  private final List<List<Bar>> rows = new ArrayList<>();

  /** The height of each word's arc; 0 if it has none. */
  private final int[] levels;

  /** Word {@code id} stands between {@code edges[id - 1]} and {@code edges[id]}. */
  private final int[] edges;

  private final int headingLine;
  private final int arcFoot;

  SvgPanel(Sentence original) {
    sentence = ConfidenceMarks.read(original);
    for (Proposition proposition : sentence.propositions()) {
      rows.add(bars(proposition));
    }
    levels = levels();
    edges = edges();
    headingLine = MARGIN + HEADING_FONT + (sentence.comment("sent_id") == null ? 0 : LINE);
    arcFoot = headingLine + LINE + LEVEL * Arrays.stream(levels).max().orElse(0);
  }

  private List<Bar> bars(Proposition proposition) {
    List<Bar> bars = new ArrayList<>();
    int predicate = proposition.predicate();
    String roleset = Captions.of(proposition.roleset());
    for (RoleFiller filler : RoleFiller.of(sentence, proposition)) {
      Argument argument = filler.argument();
      String role = withProbability(Captions.of(argument.role()), argument.confidence());
      if (argument.word() == predicate) {
        // A noun can be its own argument, and there is room for only one box.
        roleset += " + " + role;
      } else {
        String style = Roles.isCore(Roles.base(argument.role())) ? "core" : "modifier";
        bars.add(bar(style, filler.span(), role, filler.meaning()));
      }
    }
    bars.add(bar("predicate", new Span(predicate, predicate), roleset, proposition.meaning()));
    for (Argument argument : proposition.arguments()) {
      if (!Roles.isScored(argument.role()) && argument.word() != predicate) {
        bars.add(
            bar("predicate", new Span(argument.word(), argument.word()), argument.role(), null));
      }
    }
    return bars;
  }

  private static Bar bar(String style, Span span, String label, @Nullable String meaning) {
    return new Bar(style, span, label, meaning == null ? "" : meaning);
  }

  private static String withProbability(String label, float probability) {
    return (label + " " + Captions.probability(probability)).strip();
  }

  private String relation(int id) {
    Confidence confidence = sentence.confidence();
    return withProbability(
        Captions.of(sentence, Column.DEPREL, id),
        confidence == null ? Float.NaN : confidence.arcs()[id - 1]);
  }

  private boolean hasArc(int id) {
    int head = sentence.head(id);
    return head > 0 && head <= sentence.size() && head != id;
  }

  /** Each arc clears the shorter ones under it, and a root's arrow clears them all. */
  private int[] levels() {
    int size = sentence.size();
    int[] result = new int[size];
    int[] overGap = new int[size];
    List<Integer> shortestFirst =
        IntStream.rangeClosed(1, size)
            .filter(this::hasArc)
            .boxed()
            .sorted(Comparator.comparingInt(id -> Math.abs(id - sentence.head(id))))
            .toList();
    for (int id : shortestFirst) {
      int from = Math.min(id, sentence.head(id));
      int to = Math.max(id, sentence.head(id));
      result[id - 1] = 1 + Arrays.stream(overGap, from, to).max().orElse(0);
      Arrays.fill(overGap, from, to, result[id - 1]);
    }
    int top = 1 + Arrays.stream(overGap).max().orElse(0);
    for (int id = 1; id <= size; id++) {
      if (sentence.head(id) == 0) {
        result[id - 1] = top;
      }
    }
    return result;
  }

  private int[] edges() {
    int[] widths = new int[sentence.size()];
    for (int id = 1; id <= widths.length; id++) {
      int word = SvgShapes.width(Captions.of(sentence.form(id)), WORD_FONT);
      int tag = SvgShapes.width(Captions.tag(sentence, id), LABEL_FONT);
      widths[id - 1] = Math.max(word, tag) + 2 * PADDING;
    }
    for (List<Bar> row : rows) {
      for (Bar bar : row) {
        // Bold type is about a pixel larger.
        int label = SvgShapes.width(bar.label, LABEL_FONT + 1);
        int needed = Math.max(label, SvgShapes.width(bar.shortMeaning(), LABEL_FONT)) + 2 * PADDING;
        int first = bar.span.first() - 1;
        int last = bar.span.last();
        widen(widths, first, last, needed - Arrays.stream(widths, first, last).sum());
      }
    }
    for (int id = 1; id <= widths.length; id++) {
      int needed = SvgShapes.width(relation(id), LABEL_FONT) + 2 * CORNER + PORT;
      if (!hasArc(id)) {
        widen(widths, id - 1, id, needed - widths[id - 1]);
      } else if (Math.abs(id - sentence.head(id)) <= 2) {
        int first = Math.min(id, sentence.head(id)) - 1;
        int last = Math.max(id, sentence.head(id));
        int between =
            Arrays.stream(widths, first, last).sum() - (widths[first] + widths[last - 1]) / 2;
        int count = last - first;
        widen(widths, first, last, (needed - between) * count / (count - 1));
      }
    }
    int[] result = new int[widths.length + 1];
    result[0] = MARGIN;
    System.arraycopy(widths, 0, result, 1, widths.length);
    for (int id = 1; id < result.length; id++) {
      result[id] += result[id - 1];
    }
    return result;
  }

  /** Shares out any missing pixels among some words. */
  private static void widen(int[] widths, int from, int to, int missing) {
    for (int i = from; missing > 0 && i < to; i++) {
      widths[i] += (missing + to - from - 1) / (to - from);
    }
  }

  private int centre(int id) {
    return (edges[id - 1] + edges[id]) / 2;
  }

  int width() {
    String id = sentence.comment("sent_id");
    int heading = SvgShapes.width(Printable.of(sentence.text()), HEADING_FONT);
    int name = id == null ? 0 : SvgShapes.width(Printable.of(id), LABEL_FONT);
    return Math.max(edges[sentence.size()], MARGIN + Math.max(heading, name)) + MARGIN;
  }

  private int rowTop(int row) {
    return arcFoot + 2 * LINE + 12 + row * ROW;
  }

  int height() {
    return rowTop(rows.size()) + MARGIN - PADDING;
  }

  void draw(SvgShapes shapes) {
    String name = sentence.comment("sent_id");
    shapes.text("id", MARGIN, headingLine - LINE, name == null ? "" : name);
    shapes.text("sentence", MARGIN, headingLine, sentence.text());
    for (int id = 1; id <= sentence.size(); id++) {
      if (levels[id - 1] > 0) {
        drawArc(id, shapes);
      }
      if (rows.size() > 1) {
        shapes.path(
            "rule",
            "M" + centre(id) + " " + (rowTop(0) - 6) + "V" + (rowTop(rows.size()) - PADDING));
      }
    }
    // Labels come after all arcs, so that no line runs through one.
    for (int id = 1; id <= sentence.size(); id++) {
      drawLabels(id, shapes);
    }
    for (int row = 0; row < rows.size(); row++) {
      for (Bar bar : rows.get(row)) {
        drawBar(bar, rowTop(row), shapes);
      }
    }
  }

  private int arcTop(int id) {
    return arcFoot - LEVEL * levels[id - 1];
  }

  private int arcStart(int id) {
    int head = sentence.head(id);
    return head == 0 ? centre(id) : centre(head) + (id > head ? PORT : -PORT);
  }

  private void drawArc(int id, SvgShapes shapes) {
    int from = arcStart(id);
    int to = centre(id);
    int top = arcTop(id);
    int turn = to > from ? CORNER : -CORNER;
    String line =
        sentence.head(id) == 0
            ? "M" + to + " " + top
            : ("M" + from + " " + arcFoot + "V" + (top + CORNER))
                + ("q0 -" + CORNER + " " + turn + " -" + CORNER + "H" + (to - turn))
                + ("q" + turn + " 0 " + turn + " " + CORNER);
    shapes.path("arc", line + "V" + (arcFoot - 5));
    shapes.path("arrow", "M" + to + " " + (arcFoot + 1) + "l-3.5 -7h7z");
  }

  private void drawLabels(int id, SvgShapes shapes) {
    String relation = relation(id);
    if (levels[id - 1] > 0 && !relation.isEmpty()) {
      int middle = (arcStart(id) + centre(id)) / 2;
      int width = SvgShapes.width(relation, LABEL_FONT) + 4;
      shapes.box("paper", middle - width / 2, arcTop(id) - 7, width, 14, 0);
      shapes.text("relation", middle, arcTop(id) + 4, relation);
    }
    shapes.text("word", centre(id), arcFoot + LINE, Captions.of(sentence.form(id)));
    shapes.text("tag", centre(id), arcFoot + 2 * LINE - 2, Captions.tag(sentence, id));
  }

  private void drawBar(Bar bar, int top, SvgShapes shapes) {
    int left = edges[bar.span.first() - 1] + 2;
    int right = edges[bar.span.last()] - 2;
    int middle = (left + right) / 2;
    boolean fits = SvgShapes.width(bar.meaning, LABEL_FONT) + PADDING <= right - left;
    shapes.withTooltip(
        bar.meaning.isEmpty() ? bar.label : bar.label + ": " + bar.meaning,
        () ->
            shapes
                .box(bar.style, left, top, right - left, BAR_HEIGHT, 5)
                .text("role", middle, top + (bar.meaning.isEmpty() ? 21 : 14), bar.label)
                .text("meaning", middle, top + 28, fits ? bar.meaning : bar.shortMeaning()));
  }
}
