package dev.graft.format;

import dev.graft.text.Sentence;

/** Writes each sentence's text on a line, and perhaps a blank line between paragraphs. */
final class TextRenderer implements Renderer {
  private final boolean paragraphs;

  TextRenderer(boolean paragraphs) {
    this.paragraphs = paragraphs;
  }

  @Override
  public void render(Sentence sentence, StringBuilder out) {
    if (paragraphs && sentence.comments().stream().anyMatch(TextRenderer::startsParagraph)) {
      out.append('\n');
    }
    out.append(sentence.text()).append('\n');
  }

  private static boolean startsParagraph(String comment) {
    return comment.startsWith("# newpar") || comment.startsWith("# newdoc");
  }
}
