package dev.graft.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.graft.error.GraftException;
import dev.graft.error.MemoryException;
import dev.graft.error.ModelException;
import dev.graft.error.ModelException.Reason;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.zip.CRC32C;

/**
 * The container of a model: a header, then named {@link Section}s that hold only data.
 *
 * <p>The header is the magic, the format version, the body's length, the body's CRC-32C and its
 * own. With a checksum of its own it can tell a newer format from a flipped bit.
 */
public final class ModelFile {
  public static final int VERSION = 2;

  /** The largest body, far above any model that Graft trains. */
  private static final int MAX_BYTES = 1 << 30;

  private static final int MAX_SECTIONS = 1024;

  /** The JVM passes each read through a buffer of that read's size. */
  private static final int BLOCK = 1 << 16;

  /** The body is held twice while it is read, and then beside the weights decoded from it. */
  private static final int HEAP_PER_BYTE = 3;

  private static final byte[] MAGIC = {(byte) 0x89, 'G', 'R', 'A', 'F', 'T', '\r', '\n'};
  private static final int HEADER = MAGIC.length + 4 * Integer.BYTES;

  private final Header header;
  private final byte[] body;
  private final Map<String, Section> sections = new LinkedHashMap<>();

  private ModelFile(Header header, byte[] body) {
    this.header = header;
    this.body = body;
  }

  public int version() {
    return header.version;
  }

  /** A copy of the list of its sections, by name. */
  public Map<String, Section> sections() {
    return new LinkedHashMap<>(sections);
  }

  /** The file as it was read. */
  public byte[] toBytes() {
    return seal(
        ByteBuffer.allocate(HEADER + body.length).put(HEADER, body).array(), header.version);
  }

  public static byte[] write(Map<String, Section> sections) {
    long size = Integer.BYTES;
    for (Map.Entry<String, Section> each : sections.entrySet()) {
      size +=
          3L * Integer.BYTES
              + each.getKey().getBytes(UTF_8).length
              + each.getValue().bytes().limit();
    }
    if (size > MAX_BYTES) {
      throw new GraftException(tooLarge(size));
    }
    // The body goes straight into the file: it is too large to copy about.
    ByteBuffer file = ByteBuffer.allocate(HEADER + (int) size).order(ByteOrder.LITTLE_ENDIAN);
    file.position(HEADER).putInt(sections.size());
    sections.forEach(
        (name, section) -> {
          file.putInt(name.getBytes(UTF_8).length).put(name.getBytes(UTF_8));
          file.putInt(section.version())
              .putInt(section.bytes().limit())
              .put(section.bytes().duplicate());
        });
    return seal(file.array(), VERSION);
  }

  /** Fills in the header before a body. */
  private static byte[] seal(byte[] file, int version) {
    ByteBuffer fields =
        ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN).put(MAGIC).putInt(version);
    fields.putInt(file.length - HEADER).putInt(checksum(file, HEADER, file.length - HEADER));
    fields.putInt(checksum(file, 0, fields.position()));
    return file;
  }

  /** Whether a stream starts as a model does. */
  public static boolean hasMagic(InputStream in) throws IOException {
    return Arrays.equals(in.readNBytes(MAGIC.length), MAGIC);
  }

  /** Reads a whole file, and refuses it unless it is sound. */
  public static ModelFile read(String name, InputStream in) throws IOException {
    Header header = header(name, in);
    int length = header.length;
    if (length > MAX_BYTES) {
      throw new ModelException(name, Reason.CORRUPT, tooLarge(length));
    }
    long needed = (long) HEAP_PER_BYTE * length;
    if (needed > Runtime.getRuntime().maxMemory()) {
      throw new MemoryException(
          name + ": the model needs " + (needed >> 20) + " MB or more", needed);
    }
    byte[] body = body(in, length);
    if (body.length < length) {
      throw truncated(name, HEADER + length, HEADER + body.length);
    }
    SectionReader reader = new Section(header.version, ByteBuffer.wrap(body)).open(name);
    int actual = checksum(body, 0, length);
    reader.require(
        actual == header.bodySum,
        "its checksum is "
            + Integer.toHexString(actual)
            + ", not "
            + Integer.toHexString(header.bodySum));
    reader.require(in.read() < 0, "there are bytes after its end");
    ModelFile file = new ModelFile(header, body);
    int count = reader.readCount(2 * Integer.BYTES);
    reader.require(count <= MAX_SECTIONS, "it has too many sections");
    for (; count > 0; count--) {
      String title = reader.readString();
      // In format 1 all sections have version 1.
      int version = header.version == 1 ? 1 : reader.readInt();
      reader.require(version > 0, "a section has no version");
      Section earlier = file.sections.put(title, new Section(version, reader.readSlice()));
      reader.require(earlier == null, "two sections have one name");
    }
    return file;
  }

  /** Up to this many bytes. The array grows with those that are there, not with a false length. */
  private static byte[] body(InputStream in, int length) throws IOException {
    byte[] body = new byte[Math.min(length, in.available())];
    int size = 0;
    for (int count = 1; count > 0 && size < length; size += count) {
      if (size == body.length) {
        body = Arrays.copyOf(body, (int) Math.min(length, 2L * size + BLOCK));
      }
      count = in.readNBytes(body, size, Math.min(BLOCK, body.length - size));
    }
    return size == body.length ? body : Arrays.copyOf(body, size);
  }

  private record Header(int version, int length, int bodySum) {}

  private static Header header(String name, InputStream in) throws IOException {
    byte[] header = in.readNBytes(HEADER);
    int known = Math.min(header.length, MAGIC.length);
    boolean magic = known > 0 && Arrays.equals(header, 0, known, MAGIC, 0, known);
    if (header.length < HEADER) {
      throw magic ? truncated(name, HEADER, header.length) : notAModel(name);
    }
    ByteBuffer fields = ByteBuffer.wrap(header).order(ByteOrder.LITTLE_ENDIAN).put(MAGIC);
    int version = fields.getInt();
    int length = fields.getInt();
    int bodySum = fields.getInt();
    boolean sound = checksum(header, 0, fields.position()) == fields.getInt();
    if (!magic && !sound) {
      throw notAModel(name);
    }
    if (magic && sound && version > VERSION) {
      throw new ModelException(
          name,
          Reason.TOO_NEW,
          "the model has format version "
              + version
              + ", and this Graft reads up to "
              + VERSION
              + "; upgrade Graft");
    }
    if (!magic || !sound || version < 1 || length < 0) {
      throw new ModelException(name, Reason.CORRUPT, "the model is damaged: its header is wrong");
    }
    return new Header(version, length, bodySum);
  }

  private static int checksum(byte[] bytes, int from, int length) {
    CRC32C crc = new CRC32C();
    crc.update(bytes, from, length);
    return (int) crc.getValue();
  }

  private static String tooLarge(long bytes) {
    return "the model has " + (bytes >> 20) + " MB, and the limit is " + (MAX_BYTES >> 20);
  }

  private static ModelException notAModel(String name) {
    return new ModelException(name, Reason.NOT_A_MODEL, "this is not a Graft model");
  }

  private static ModelException truncated(String name, int expected, int actual) {
    return new ModelException(
        name,
        Reason.TRUNCATED,
        "the model is truncated: it has " + actual + " bytes, not " + expected);
  }
}
