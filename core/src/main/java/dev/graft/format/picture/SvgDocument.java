package dev.graft.format.picture;

import dev.graft.error.GraftException;
import dev.graft.text.Sentence;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** One SVG picture of sentences, each below the one before. */
public final class SvgDocument {
  /** Viewers give up well before this. */
  private static final int MAX_WORDS = 250_000;

  private static final String STYLE =
      """
      <style>
      text{font-family:Helvetica,Arial,"DejaVu Sans",sans-serif;text-anchor:middle;fill:#1c2430}
      .id{font-size:11px;text-anchor:start;fill:#667085}
      .sentence{font-size:14px;text-anchor:start}
      .word{font-size:15px}
      .tag,.meaning{font-size:11px;fill:#55607a}
      .relation{font-size:11px;fill:#24508f}
      .role{font-size:11px;font-weight:bold}
      .arc{fill:none;stroke:#6482ad;stroke-width:1.2}
      .arrow{fill:#6482ad}
      .rule{stroke:#e2e6ec}
      .paper{fill:#fff}
      .predicate{fill:#ffe3a3;stroke:#c98f0a}
      .core{fill:#dbe9fd;stroke:#6f9bd8}
      .modifier{fill:#e6f3e4;stroke:#86b77f}
      </style>
      """;

  private final List<Sentence> sentences = new ArrayList<>();
  private long words;

  public void add(List<Sentence> batch) {
    for (Sentence sentence : batch) {
      words += sentence.size();
      if (words > MAX_WORDS) {
        throw new GraftException(
            "an SVG holds at most " + MAX_WORDS + " words; draw fewer at once");
      }
      sentences.add(sentence);
    }
  }

  public void write(Consumer<String> output) {
    List<SvgPanel> panels = sentences.stream().map(SvgPanel::new).toList();
    int width = panels.stream().mapToInt(SvgPanel::width).max().orElse(1);
    int height = Math.max(1, panels.stream().mapToInt(SvgPanel::height).sum());
    output.accept("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    output.accept(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"" + width + "\" height=\"" + height);
    output.accept("\" viewBox=\"0 0 " + width + " " + height + "\">\n" + STYLE);
    output.accept(new SvgShapes().box("paper", 0, 0, width, height, 0).toString());
    int top = 0;
    for (SvgPanel panel : panels) {
      SvgShapes shapes = new SvgShapes();
      if (top > 0) {
        shapes.path("rule", "M0 0H" + width);
      }
      panel.draw(shapes);
      output.accept("<g transform=\"translate(0 " + top + ")\">\n" + shapes + "</g>\n");
      top += panel.height();
    }
    output.accept("</svg>\n");
  }
}
