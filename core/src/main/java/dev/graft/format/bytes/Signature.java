package dev.graft.format.bytes;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.graft.store.ModelFile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The first bytes of a kind of file that people take for text. PDF and RTF may be all ASCII, and
 * would pass for it.
 */
public record Signature(int offset, String bytes, String kind, String remedy) {
  private static final String BYTE_ORDER_MARK = "\357\273\277";
  private static final String SAVE =
      "save a document as .docx or plain text, or a table as tab-delimited text";
  private static final String UNPACK = "unpack it first";

  private static final List<Signature> KNOWN =
      List.of(
          new Signature(
              0,
              "PK\3\4",
              "a zip archive or an office document (.docx, .xlsx, .odt)",
              "unpack an archive, or use --from docx; " + SAVE),
          new Signature(0, "\320\317\021\340", "a Word or Excel document", SAVE),
          new Signature(0, "{\\rtf1", "an RTF document", SAVE),
          new Signature(0, "%PDF-1.", "a PDF document", "use --from pdf"),
          new Signature(0, "%PDF-2.", "a PDF document", "use --from pdf"),
          new Signature(0, "\211PNG", "an image", "extract its text first"),
          new Signature(0, "\377\330\377", "an image", "extract its text first"),
          new Signature(0, "GIF87a", "an image", "extract its text first"),
          new Signature(0, "GIF89a", "an image", "extract its text first"),
          new Signature(0, "PAR1\025", "a Parquet table", "read it with the Spark job"),
          new Signature(0, "\037\213", "gzipped twice", UNPACK),
          new Signature(4, "1AY&SY", "a bzip2 file", UNPACK),
          new Signature(0, "\3757zXZ", "an xz file", UNPACK),
          new Signature(0, "(\265/\375", "a Zstandard file", UNPACK),
          new Signature(0, "7z\274\257", "a 7-Zip archive", UNPACK),
          new Signature(0, "Rar!\032", "a RAR archive", UNPACK));

  private static final List<Signature> TAR =
      List.of(
          new Signature(257, "ustar\0", "a tar archive", UNPACK),
          new Signature(257, "ustar  \0", "a tar archive", UNPACK));

  /** As many bytes as any signature needs. */
  public static final int LENGTH = 265;

  /** Why a file that starts so is no text, or null if it may be. */
  public static @Nullable String notText(byte[] head) throws IOException {
    if (ModelFile.hasMagic(new ByteArrayInputStream(head))) {
      return "this is a Graft model, not text";
    }
    Signature found = find(KNOWN, head);
    found = found == null ? find(TAR, head) : found;
    return found == null ? null : "this is " + found.kind + ", not plain text; " + found.remedy;
  }

  public static boolean isTar(byte[] head) {
    return find(TAR, head) != null;
  }

  private static @Nullable Signature find(List<Signature> signatures, byte[] head) {
    String start = new String(head, 0, Math.min(head.length, LENGTH), ISO_8859_1);
    int mark = start.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK.length() : 0;
    for (Signature signature : signatures) {
      if (start.startsWith(signature.bytes, mark + signature.offset)) {
        return signature;
      }
    }
    return null;
  }
}
