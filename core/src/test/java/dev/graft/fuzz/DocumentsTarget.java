package dev.graft.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/**
 * The readers of the documents module, which {@code core/fuzz} puts on the class path. An input's
 * first byte says what the rest is. Compression would hide edits from Graft's own code, so the rest
 * may also be one part of a Word file, or what a PDF's page draws.
 */
final class DocumentsTarget implements Target {
  private static final Path FILES = Path.of("../app/src/test/resources/dev/graft/cli/documents");
  private static final List<String> WHOLE =
      List.of("supply.md", "libreoffice.html", "pandoc.docx", "columns.pdf");
  private static final List<String> PARTS =
      List.of("word/document.xml", "word/numbering.xml", "word/footnotes.xml");
  private static final int KINDS = WHOLE.size() + PARTS.size() + 1;

  private static final String DRAWING =
      "BT /F 14 Tf 72 700 Td (1. Terms) Tj /F 10 Tf 0 -30 Td (The buyer re-) Tj 0 -12 Td (viewed it.) Tj"
          + " /F 6 Tf 4 Ts (2) Tj 0 Ts /F 10 Tf 250 12 Td (So did we.) Tj 0 -600 Td (Page 1) Tj ET";

  /** PDFBox finds the objects without a table of them. */
  private static final String PDF =
      """
      %%PDF-1.4
      1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
      2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
      3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R
      /Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>> endobj
      4 0 obj <</Length %d>> stream
      %s
      endstream endobj
      trailer <</Root 1 0 R>>
      %%%%EOF
      """;

  @Override
  public List<byte[]> seeds() {
    List<byte[]> seeds = new ArrayList<>();
    try (ZipFile word = word()) {
      for (String name : WHOLE) {
        add(Files.readAllBytes(FILES.resolve(name)), seeds);
      }
      for (String part : PARTS) {
        add(word.getInputStream(word.getEntry(part)).readAllBytes(), seeds);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    add(DRAWING.getBytes(UTF_8), seeds);
    return seeds;
  }

  private static void add(byte[] content, List<byte[]> seeds) {
    seeds.add(
        ByteBuffer.allocate(1 + content.length).put((byte) seeds.size()).put(content).array());
  }

  @Override
  public void run(byte[] input) {
    if (input.length == 0) {
      return;
    }
    int kind = Math.floorMod(input[0], KINDS);
    byte[] content = Arrays.copyOfRange(input, 1, input.length);
    if (kind < WHOLE.size()) {
      Uses.documents(WHOLE.get(kind), content);
    } else if (kind < KINDS - 1) {
      Uses.documents("in.docx", withPart(PARTS.get(kind - WHOLE.size()), content));
    } else {
      Uses.documents(
          "in.pdf",
          PDF.formatted(content.length, new String(content, ISO_8859_1)).getBytes(ISO_8859_1));
    }
  }

  private static ZipFile word() throws IOException {
    return new ZipFile(FILES.resolve("libreoffice.docx").toFile());
  }

  private static byte[] withPart(String part, byte[] content) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipFile word = word();
        ZipOutputStream out = new ZipOutputStream(bytes)) {
      for (ZipEntry entry : Collections.list(word.entries())) {
        out.putNextEntry(new ZipEntry(entry.getName()));
        out.write(
            entry.getName().equals(part) ? content : word.getInputStream(entry).readAllBytes());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }
}
