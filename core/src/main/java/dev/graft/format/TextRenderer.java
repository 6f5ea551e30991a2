package dev.graft.format;

import dev.graft.format.bytes.Renderer;
import dev.graft.format.bytes.Utf8Buffer;
import dev.graft.text.Column;
import dev.graft.text.Sentence;

/** Writes each sentence's text on a line, and perhaps a blank line between paragraphs. */
final class TextRenderer implements Renderer {
  private final Format format;

  TextRenderer(Format format) {
    this.format = format;
  }

  @Override
  public void render(Sentence sentence, Utf8Buffer out) {
    if (format == Format.TEXT
        && sentence.comments().stream().anyMatch(TextRenderer::startsParagraph)) {
      out.addLine("");
    }
    out.addLine(
        format == Format.TOKENS ? String.join(" ", sentence.column(Column.FORM)) : sentence.text());
  }

  private static boolean startsParagraph(String comment) {
    return comment.startsWith("# newpar") || comment.startsWith("# newdoc");
  }
}
