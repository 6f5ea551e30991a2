package dev.graft.documents;

import dev.graft.format.DocumentFormat;
import dev.graft.format.Prose;
import dev.graft.format.ProseReader;
import java.io.IOException;

/** Picks a format's reader. Each loads its library only when a file needs it. */
public final class Readers implements ProseReader {
  @Override
  public void read(DocumentFormat format, Content content, Prose prose) throws IOException {
    switch (format) {
      case PDF -> Pdf.read(content.bytes(), prose);
      case DOCX -> Docx.read(content.bytes(), prose);
      case HTML -> Html.read(content, prose);
      case MARKDOWN -> Markdown.read(content.text(null), prose);
      case CSV, RECORDS -> throw new IllegalArgumentException("core reads " + format);
    }
  }
}
