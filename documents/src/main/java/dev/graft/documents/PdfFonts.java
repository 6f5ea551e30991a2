package dev.graft.documents;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import org.apache.fontbox.FontBoxFont;
import org.apache.fontbox.ttf.TTFParser;
import org.apache.fontbox.ttf.TrueTypeFont;
import org.apache.pdfbox.io.RandomAccessReadBuffer;
import org.apache.pdfbox.pdmodel.font.CIDFontMapping;
import org.apache.pdfbox.pdmodel.font.FontMapper;
import org.apache.pdfbox.pdmodel.font.FontMappers;
import org.apache.pdfbox.pdmodel.font.FontMapping;
import org.apache.pdfbox.pdmodel.font.PDCIDSystemInfo;
import org.apache.pdfbox.pdmodel.font.PDFontDescriptor;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for the fonts that a PDF names but lacks. PDFBox would search the system's, and write a
 * list of them to the home folder. Its mapper is global, so other threads keep the usual one.
 */
final class PdfFonts implements FontMapper {
  private static final ThreadLocal<Boolean> READING = ThreadLocal.withInitial(() -> false);
  private static final FontMapper USUAL = FontMappers.instance();

  static {
    FontMappers.set(new PdfFonts());
  }

  private @Nullable TrueTypeFont font;

  static void keepFromSystem(boolean reading) {
    READING.set(reading);
  }

  private synchronized TrueTypeFont font() {
    if (font == null) {
      String name = "/org/apache/pdfbox/resources/ttf/LiberationSans-Regular.ttf";
      try (InputStream in = FontMapper.class.getResourceAsStream(name)) {
        font = new TTFParser().parse(new RandomAccessReadBuffer(in));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return font;
  }

  @Override
  public FontMapping<TrueTypeFont> getTrueTypeFont(String name, PDFontDescriptor descriptor) {
    return READING.get()
        ? new FontMapping<>(font(), true)
        : USUAL.getTrueTypeFont(name, descriptor);
  }

  @Override
  public FontMapping<FontBoxFont> getFontBoxFont(String name, PDFontDescriptor descriptor) {
    return READING.get() ? new FontMapping<>(font(), true) : USUAL.getFontBoxFont(name, descriptor);
  }

  @Override
  public CIDFontMapping getCIDFont(
      String name, PDFontDescriptor descriptor, PDCIDSystemInfo system) {
    return READING.get()
        ? new CIDFontMapping(null, font(), true)
        : USUAL.getCIDFont(name, descriptor, system);
  }
}
