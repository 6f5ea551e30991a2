package dev.graft.srl;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.graft.error.DataException;
import dev.graft.error.GraftException;
import dev.graft.format.Failures;
import dev.graft.format.Format;
import dev.graft.format.Input;
import dev.graft.format.Source;
import dev.graft.format.bytes.Signature;
import dev.graft.text.Printable;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.CharArrayReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.io.IOUtils;

/** Reads PropBank and NomBank frame files. */
public final class Frames {
  /** A roleset and the lemmas that evoke it. */
  public record Frame(Roleset roleset, List<Alias> aliases) {}

  /**
   * A word that evokes a roleset.
   *
   * @param lemma with any particle after an underscore
   * @param kind PropBank's letter for the word class, such as v, n or j; empty if not given
   */
  public record Alias(String lemma, String kind) {}

  private static final String EXAMPLE_END = "</example>";
  private static final Pattern ENCODING =
      Pattern.compile("<\\?xml[^>]*encoding=[\"']([A-Za-z][\\w.-]*)");

  /** PropBank's largest file is a hundredth of this. */
  private static final int MAX_BYTES = 16_000_000;

  private final XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
  private final List<Frame> frames = new ArrayList<>();

  private Frames() {
    // Frame files name a DTD on the web, which must not be fetched.
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
  }

  /** The rolesets of a folder, a {@code .tar.gz} or one XML file, in order of their ids. */
  public static List<Frame> read(Path path) {
    Frames reader = new Frames();
    try {
      if (Files.isDirectory(path) || isFrameFile(path.toString())) {
        reader.readFiles(path);
      } else {
        reader.readArchive(path);
      }
    } catch (IOException e) {
      throw Failures.cannot("read", path.toString(), e);
    } catch (UncheckedIOException e) {
      throw Failures.cannot("read", path.toString(), requireNonNull(e.getCause()));
    }
    if (reader.frames.isEmpty()) {
      throw new GraftException(path + ": holds no frame file with a roleset");
    }
    reader.frames.sort(Comparator.comparing(frame -> frame.roleset().id()));
    return reader.frames;
  }

  /** Hidden files, such as those that macOS adds to an archive, are not frames. */
  private static boolean isFrameFile(String name) {
    return name.toLowerCase(Locale.ROOT).endsWith(".xml")
        && !name.startsWith(".", name.lastIndexOf('/') + 1);
  }

  private void readFiles(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder.toRealPath())) {
      for (Path file : files.filter(f -> isFrameFile(f.toString())).sorted().toList()) {
        try (InputStream in = Files.newInputStream(file)) {
          parse(file.toString(), in);
        }
      }
    }
  }

  private void readArchive(Path archive) throws IOException {
    try (InputStream in = new BufferedInputStream(Input.of(archive).bytes(), 1 << 16)) {
      in.mark(Signature.LENGTH);
      if (!Signature.isTar(in.readNBytes(Signature.LENGTH))) {
        throw new GraftException(
            archive
                + ": frames come as a folder, a .tar.gz or an .xml file; unpack any other archive");
      }
      in.reset();
      TarArchiveInputStream tar = new TarArchiveInputStream(in);
      for (TarArchiveEntry entry; (entry = tar.getNextEntry()) != null; ) {
        if (entry.isFile() && isFrameFile(entry.getName())) {
          parse(archive + "/" + Printable.shortened(entry.getName(), 200), tar);
        }
      }
      // The checksum comes after the last entry.
      in.transferTo(OutputStream.nullOutputStream());
    }
  }

  /** Decoded here, since the XML parser would print a bad byte's error to standard error. */
  private static String text(String file, InputStream in) throws IOException {
    byte[] bytes = Input.of(file, in).bytes().readNBytes(MAX_BYTES + 1);
    String kind = Signature.notText(bytes);
    if (kind != null) {
      throw new GraftException(file + ": " + kind);
    }
    if (bytes.length > MAX_BYTES) {
      throw new GraftException(file + ": a frame file may take up " + MAX_BYTES + " bytes");
    }
    Matcher declared =
        ENCODING.matcher(new String(bytes, 0, Math.min(bytes.length, 99), ISO_8859_1));
    Input input = Input.of(file, new ByteArrayInputStream(bytes)).withFormat(Format.TEXT);
    if (declared.lookingAt() && Charset.isSupported(declared.group(1))) {
      input = input.withCharset(Charset.forName(declared.group(1)));
    }
    try (Source source = input.decode()) {
      return IOUtils.toString(source.reader()).replace('\032', ' ');
    } catch (DataException e) {
      // What follows the cause is advice on --encoding, which XML does without.
      String cause = e.reason().split("; |\\. ", 2)[0];
      throw new DataException(
          file, e.line(), cause + "; save the file as UTF-8, or as UTF-16 with a byte order mark");
    }
  }

  /** Blanks the examples, which are not needed and in PropBank's release not all well-formed. */
  private static Reader withoutExamples(String text) {
    char[] chars = text.toCharArray();
    for (int from = 0, end; (end = text.indexOf(EXAMPLE_END, from)) >= 0; ) {
      int start = from + text.substring(from, end).lastIndexOf("<example");
      boolean opened = start >= from;
      from = end + EXAMPLE_END.length();
      for (int i = start; opened && i < from; i++) {
        chars[i] = chars[i] < ' ' ? chars[i] : ' ';
      }
    }
    return new CharArrayReader(chars);
  }

  private void parse(String file, InputStream in) throws IOException {
    try {
      XMLStreamReader xml = factory.createXMLStreamReader(withoutExamples(text(file, in)));
      String lemma = "";
      while (xml.hasNext()) {
        if (xml.next() == XMLStreamConstants.START_ELEMENT) {
          if (xml.getLocalName().equals("predicate")) {
            lemma = attribute(xml, "lemma");
          } else if (xml.getLocalName().equals("roleset")) {
            frames.add(frame(xml, lemma));
          }
        }
      }
    } catch (XMLStreamException e) {
      int line = e.getLocation() == null ? 1 : e.getLocation().getLineNumber();
      String cause = String.valueOf(e.getMessage()).replaceFirst("(?s).*Message: ", "");
      throw new DataException(
          file, line, "not a well-formed frame file: " + Printable.shortened(cause, 200));
    }
  }

  private static Frame frame(XMLStreamReader xml, String lemma) throws XMLStreamException {
    String id = attribute(xml, "id");
    if (id.isEmpty()) {
      throw new XMLStreamException("a roleset has no id", xml.getLocation());
    }
    String meaning = attribute(xml, "name");
    List<Alias> aliases = new ArrayList<>();
    List<String> functions = new ArrayList<>();
    List<String> descriptions = new ArrayList<>();
    while (xml.next() != XMLStreamConstants.END_ELEMENT || !xml.getLocalName().equals("roleset")) {
      if (xml.isStartElement() && xml.getLocalName().equals("alias")) {
        String kind = attribute(xml, "pos");
        aliases.add(new Alias(xml.getElementText().strip().replace(' ', '_'), kind));
      } else if (xml.isStartElement()
          && xml.getLocalName().equals("role")
          && attribute(xml, "n").matches("[0-9]")) {
        int number = Integer.parseInt(attribute(xml, "n"));
        while (functions.size() <= number) {
          functions.add("");
          descriptions.add("");
        }
        String function = attribute(xml, "f").toUpperCase(Locale.ROOT);
        functions.set(number, function.isEmpty() ? "?" : function);
        descriptions.set(number, attribute(xml, "descr"));
      }
    }
    return new Frame(
        Roleset.of(id, meaning, descriptions, functions),
        aliases.isEmpty() ? List.of(new Alias(lemma, "")) : aliases);
  }

  private static String attribute(XMLStreamReader xml, String name) {
    return Objects.requireNonNullElse(xml.getAttributeValue(null, name), "").strip();
  }
}
