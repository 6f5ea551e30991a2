package dev.graft.inputs.table;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** What editors and other programs make of any text, whatever its format. */
public final class Editors {
  public static final Charset WINDOWS = Charset.forName("windows-1252");
  static final String MARK = "\ufeff";

  private Editors() {}

  /** The clean text must end in a line feed, and have an é, which is its first non-ASCII letter. */
  public static List<SavedFile> save(String name, String clean) {
    String crlf = clean.replace("\n", "\r\n");
    int accent = (int) clean.substring(0, clean.indexOf('é')).lines().count();
    byte[] zipped = gzip(clean.getBytes(UTF_8));
    int half = clean.indexOf('\n') + 1;
    return List.of(
        SavedFile.of("a byte order mark", name, MARK + clean),
        SavedFile.of("CRLF", name, crlf),
        SavedFile.of("lone CR", name, clean.replace('\n', '\r')),
        SavedFile.of("no final line end", name, clean.stripTrailing()),
        SavedFile.of("trailing blanks and tabs", name, clean.replace("\n", " \t\n")),
        SavedFile.of("a final Ctrl-Z", name, crlf + "\032"),
        SavedFile.of("Ctrl-Z on the last line", name, crlf.stripTrailing() + "\032"),
        SavedFile.of("UTF-16LE with a mark", name, (MARK + crlf).getBytes(UTF_16LE)),
        SavedFile.of("UTF-16BE with a mark", name, (MARK + clean).getBytes(UTF_16BE)),
        SavedFile.of(
            "UTF-32 with a mark", name, (MARK + crlf).getBytes(Charset.forName("UTF-32LE"))),
        SavedFile.of("gzip", name, zipped),
        SavedFile.of(
            "two gzip members",
            name,
            join(
                gzip(clean.substring(0, half).getBytes(UTF_8)),
                gzip(clean.substring(half).getBytes(UTF_8)))),
        SavedFile.of("windows-1252", name, crlf.getBytes(WINDOWS))
            .refused(accent, "byte 0xE9", "UTF-8"),
        SavedFile.of("Mac Roman with lone CR", name, mac(clean))
            .refused(accent, "byte 0x8E", "UTF-8"),
        SavedFile.of("UTF-16 without a mark", name, crlf.getBytes(UTF_16LE)).refused(1, "UTF-16"),
        SavedFile.of("gzip cut short", name, Arrays.copyOf(zipped, zipped.length - 9))
            .refused(0, "cut short"),
        SavedFile.of("text after gzip", name, join(zipped, clean.getBytes(UTF_8)))
            .refused(0, "gzip", "damaged"),
        SavedFile.of("gzipped twice", name, gzip(zipped)).refused(0, "gzipped twice"),
        SavedFile.of("zip", name, zip(name, clean)).refused(0, "zip archive", "unpack"),
        SavedFile.of("xlsx", name, zip("xl/workbook.xml", clean))
            .refused(0, ".xlsx", "tab-delimited"),
        SavedFile.of("docx", name, zip("word/document.xml", clean))
            .refused(0, ".docx", "plain text"),
        SavedFile.of(
                "doc or xls", name, "\320\317\021\340\241\261\032\341\0\0".getBytes(ISO_8859_1))
            .refused(0, "Word or Excel"),
        SavedFile.of("pdf", name, "%PDF-1.4\n1 0 obj\n<< /Type /Catalog >>\nendobj\n%%EOF\n")
            .refused(0, "PDF"),
        SavedFile.of("rtf", name, "{\\rtf1\\ansi\\deff0 The caf\\'e9 closed.\\par}\n")
            .refused(0, "RTF"));
  }

  private static byte[] mac(String clean) {
    return clean.replace('\n', '\r').replace('é', '\216').getBytes(ISO_8859_1);
  }

  private static byte[] join(byte[] first, byte[] second) {
    byte[] both = Arrays.copyOf(first, first.length + second.length);
    System.arraycopy(second, 0, both, first.length, second.length);
    return both;
  }

  public static byte[] gzip(byte[] content) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(content);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  private static byte[] zip(String entry, String content) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream out = new ZipOutputStream(bytes)) {
      out.putNextEntry(new ZipEntry(entry));
      out.write(content.getBytes(UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }
}
