package dev.graft.documents;

import dev.graft.format.Prose;
import dev.graft.text.Printable;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.InflaterInputStream;
import org.apache.commons.io.output.TeeOutputStream;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.cos.COSDocument;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.cos.COSObjectKey;
import org.apache.pdfbox.cos.COSStream;
import org.apache.pdfbox.filter.FilterFactory;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDResources;
import org.apache.pdfbox.pdmodel.common.PDStream;
import org.apache.pdfbox.pdmodel.encryption.InvalidPasswordException;

/** The prose of a PDF file. PDFBox finds the glyphs, and the classes here their paragraphs. */
final class Pdf {
  private static final long MAX_STREAM = 64 << 20;
  private static final long MAX_STREAMS = 1024 << 20;

  /** Readers look for the end marker among this many last bytes. */
  private static final int TAIL = 8192;

  private static final int SHOWN_PAGES = 80;

  private Pdf() {}

  static void read(byte[] bytes, Prose prose) throws IOException {
    int tail = Math.min(TAIL, bytes.length);
    if (!new String(bytes, bytes.length - tail, tail, StandardCharsets.ISO_8859_1)
        .contains("%%EOF")) {
      // PDFBox would read the pages that are left, and say nothing of the others.
      throw prose.failure("this PDF file is damaged (it is cut off, or is no PDF)");
    }
    PdfFonts.keepFromSystem(true);
    try (PDDocument document = Loader.loadPDF(bytes)) {
      checkStreams(document.getDocument(), prose);
      List<List<Line>> pages = new PdfLines(prose).read(document);
      List<Integer> scanned = new ArrayList<>();
      for (int page = 0; page < pages.size(); page++) {
        PDResources resources = document.getPage(page).getResources();
        if (pages.get(page).isEmpty()
            && resources != null
            && resources.getXObjectNames().iterator().hasNext()) {
          scanned.add(page + 1);
        }
      }
      prose.describe("title", document.getDocumentInformation().getTitle());
      prose.describe("author", document.getDocumentInformation().getAuthor());
      new PdfParagraphs(Margins.removed(pages), prose).write();
      if (prose.isEmpty()) {
        throw prose.failure(
            "this PDF has no text, as when its pages were scanned; run OCR on it first");
      }
      if (!scanned.isEmpty()) {
        prose.warn(
            "these pages have pictures but no text, and may need OCR: "
                + Printable.shortened(scanned.toString().replaceAll("[\\[\\]]", ""), SHOWN_PAGES));
      }
    } catch (InvalidPasswordException e) {
      throw prose.failure("this PDF is encrypted; save a copy without the password");
    } finally {
      PdfFonts.keepFromSystem(false);
    }
  }

  /** Expands all but pictures and attachments, which are never read, and keeps none of it. */
  private static void checkStreams(COSDocument document, Prose prose) throws IOException {
    Expansion all = new Expansion(prose, MAX_STREAMS, "its pages and fonts");
    for (COSObjectKey key : List.copyOf(document.getXrefTable().keySet())) {
      if (document.getObjectFromPool(key).getObject() instanceof COSStream stream
          && !COSName.IMAGE.equals(stream.getCOSName(COSName.SUBTYPE))
          && !COSName.EMBEDDED_FILE.equals(stream.getCOSName(COSName.TYPE))) {
        expand(stream, all, prose);
      }
    }
  }

  private static void expand(COSStream stream, Expansion all, Prose prose) throws IOException {
    List<COSName> filters = new PDStream(stream).getFilters();
    InputStream in = stream.createRawInputStream();
    for (int i = 0; i < filters.size() && stream.getLength() > 0; i++) {
      ByteArrayOutputStream kept = new ByteArrayOutputStream();
      OutputStream counted =
          new TeeOutputStream(all, new Expansion(prose, MAX_STREAM, "a page or font"));
      OutputStream out = i + 1 < filters.size() ? new TeeOutputStream(counted, kept) : counted;
      if (filters.get(i).equals(COSName.FLATE_DECODE)) {
        inflate(in, out);
      } else if (!filters.get(i).getName().matches("DCT.*|JPX.*|JBIG2.*|CC.*")) {
        FilterFactory.INSTANCE.getFilter(filters.get(i)).decode(in, out, stream, i);
      }
      in = new ByteArrayInputStream(kept.toByteArray());
    }
  }

  /** PDFBox's own filter passes over damage, and a page would lose its text unnoticed. */
  private static void inflate(InputStream in, OutputStream out) throws IOException {
    try (InputStream plain = new InflaterInputStream(in)) {
      plain.transferTo(out);
    } catch (EOFException e) {
      // Some writers leave out the checksum.
    }
  }
}
