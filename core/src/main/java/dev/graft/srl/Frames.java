package dev.graft.srl;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.graft.error.DataException;
import dev.graft.error.GraftException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;

/** Reads PropBank and NomBank frame files. */
final class Frames {
  /** A roleset and the lemmas that evoke it. */
  record Frame(Roleset roleset, List<Alias> aliases) {}

  /**
   * @param lemma with any particle after an underscore
   * @param kind PropBank's letter for the word class, such as v, n or j; empty if not given
   */
  record Alias(String lemma, String kind) {}

  private static final String EXAMPLE_END = "</example>";

  private final XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
  private final List<Frame> frames = new ArrayList<>();

  private Frames() {
    // Frame files name a DTD on the web, which must not be fetched.
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
  }

  /** The rolesets of a folder, a {@code .tar.gz} or one XML file, in order of their ids. */
  static List<Frame> read(Path path) {
    Frames reader = new Frames();
    try {
      if (Files.isDirectory(path) || isFrameFile(path.toString())) {
        reader.readFiles(path);
      } else {
        reader.readArchive(path);
      }
    } catch (IOException e) {
      throw new GraftException(
          path
              + ": "
              + (Files.exists(path)
                  ? "cannot read frames from it as a folder or a .tar.gz: " + e.getMessage()
                  : "no such file or folder"),
          e);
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
        parse(file.toString(), Files.readAllBytes(file));
      }
    }
  }

  private void readArchive(Path archive) throws IOException {
    try (InputStream file = Files.newInputStream(archive);
        TarArchiveInputStream tar = new TarArchiveInputStream(new GZIPInputStream(file, 1 << 16))) {
      for (TarArchiveEntry entry; (entry = tar.getNextEntry()) != null; ) {
        if (entry.isFile() && isFrameFile(entry.getName())) {
          parse(archive + "/" + entry.getName(), tar.readAllBytes());
        }
      }
    }
  }

  /** Blanks the examples, which are not needed and in PropBank's release not all well-formed. */
  private static InputStream withoutExamples(byte[] bytes) {
    String text = new String(bytes, ISO_8859_1);
    for (int end = 0; (end = text.indexOf(EXAMPLE_END, end + 1)) > 0; ) {
      int start = text.lastIndexOf("<example", end);
      for (int i = start; start >= 0 && i < end + EXAMPLE_END.length(); i++) {
        bytes[i] = bytes[i] == '\n' ? bytes[i] : (byte) ' ';
      }
    }
    return new ByteArrayInputStream(bytes);
  }

  private void parse(String file, byte[] bytes) {
    try {
      XMLStreamReader xml = factory.createXMLStreamReader(withoutExamples(bytes));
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
      throw new DataException(file, line, "not a well-formed frame file: " + cause);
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
