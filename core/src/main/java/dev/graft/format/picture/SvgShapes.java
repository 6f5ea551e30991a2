package dev.graft.format.picture;

import dev.graft.text.Printable;

/** SVG elements, styled by class. Text is escaped here, and never goes into an attribute. */
final class SvgShapes {
  private final StringBuilder svg = new StringBuilder();

  SvgShapes text(String style, int x, int y, String text) {
    if (!text.isEmpty()) {
      start("text", style).attribute("x", x).attribute("y", y);
      svg.append('>').append(escape(text)).append("</text>\n");
    }
    return this;
  }

  SvgShapes box(String style, int x, int y, int width, int height, int radius) {
    start("rect", style).attribute("x", x).attribute("y", y).attribute("rx", radius);
    attribute("width", width).attribute("height", height);
    svg.append("/>\n");
    return this;
  }

  SvgShapes path(String style, String commands) {
    start("path", style);
    svg.append(" d=\"").append(commands).append("\"/>\n");
    return this;
  }

  /** Draws some shapes with a text that shows when the pointer rests on them. */
  void withTooltip(String text, Runnable drawing) {
    svg.append("<g><title>").append(escape(text)).append("</title>\n");
    drawing.run();
    svg.append("</g>\n");
  }

  private SvgShapes start(String element, String style) {
    svg.append('<').append(element).append(" class=\"").append(style).append('"');
    return this;
  }

  private SvgShapes attribute(String name, int value) {
    svg.append(' ').append(name).append("=\"").append(value).append('"');
    return this;
  }

  private static String escape(String text) {
    return Printable.of(text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
  }

  /** A generous guess at a text's width in pixels, since the viewer chooses the font. */
  static int width(String text, int fontSize) {
    return (int) Math.ceil(fontSize * text.codePoints().mapToDouble(SvgShapes::ems).sum());
  }

  private static double ems(int c) {
    if (Character.getType(c) == Character.NON_SPACING_MARK) {
      return 0;
    }
    if (c >= 0x1100) {
      return c > 0xffff ? 1.3 : 1.05;
    }
    if ("MWmw@%".indexOf(c) >= 0) {
      return 1;
    }
    if (" ijlftrI.,:;'!|()-".indexOf(c) >= 0) {
      return 0.38;
    }
    return Character.isUpperCase(c) ? 0.76 : 0.63;
  }

  @Override
  public String toString() {
    return svg.toString();
  }
}
