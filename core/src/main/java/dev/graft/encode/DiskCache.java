package dev.graft.encode;

import static java.nio.file.StandardOpenOption.APPEND;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * Values by key in a folder of bounded size, for any number of threads and processes.
 *
 * <p>Each writer appends only to a segment of its own: a file of values, and a file of their keys
 * and offsets. So nothing is locked. A value's checksum covers its key too, so whatever is torn,
 * damaged or deleted is merely a miss. Segments go when they are old, or least recently used.
 */
final class DiskCache {
  private static final String VALUES = ".graft-vectors";
  private static final String KEYS = ".graft-keys";
  private static final int ENTRY_BYTES = Key.BYTES + Integer.BYTES;
  private static final int SEGMENTS = 64;
  private static final int MOST_FAILURES = 3;
  private static final Duration LIFETIME = Duration.ofDays(30);

  /** The cache leaves this much of a disk for the job's own results. */
  private static final long SPARE_BYTES = 1L << 30;

  record Key(long high, long low) {
    static final int BYTES = 2 * Long.BYTES;

    static Key read(ByteBuffer in) {
      return new Key(in.getLong(), in.getLong());
    }

    ByteBuffer write(ByteBuffer out) {
      return out.putLong(high).putLong(low);
    }
  }

  private record Place(Path segment, int offset) {}

  private record Segment(Path values, long bytes, long lastUse) {}

  private final Path folder;
  private final long mostBytes;
  private final Map<Key, Place> places = new ConcurrentHashMap<>();

  /** Never evicted by this job, or a pool larger than the cache would push itself out. */
  private final Set<Path> used = ConcurrentHashMap.newKeySet();

  private @Nullable Path writing;
  private int written;
  private int failures;

  DiskCache(Path folder, long mostBytes) {
    this.folder = folder;
    this.mostBytes = mostBytes;
    // Names start with the time, so a value that was stored again replaces its damaged copy.
    segments().stream().map(Segment::values).sorted().forEach(this::readKeys);
  }

  /** The value of a key, which has this many bytes, or null. */
  @Nullable ByteBuffer get(Key key, int length) {
    Place place = places.get(key);
    if (place == null) {
      return null;
    }
    byte[] record = new byte[Integer.BYTES + length];
    try (RandomAccessFile in = new RandomAccessFile(place.segment.toFile(), "r")) {
      in.seek(place.offset);
      in.readFully(record);
    } catch (IOException e) {
      return null;
    }
    if (used.add(place.segment)) {
      place.segment.toFile().setLastModified(System.currentTimeMillis());
    }
    ByteBuffer value = ByteBuffer.wrap(record);
    return value.getInt() == checksum(key, value.slice()) ? value : null;
  }

  /** Stores a value if it can. */
  synchronized void put(Key key, byte[] value) {
    if (failures >= MOST_FAILURES) {
      return;
    }
    ByteBuffer record = ByteBuffer.allocate(Integer.BYTES + value.length);
    record.putInt(checksum(key, ByteBuffer.wrap(value))).put(value);
    try {
      if (writing == null || written >= mostBytes / SEGMENTS) {
        writing = newSegment();
        written = 0;
      }
      Files.write(writing, record.array(), APPEND);
      Files.write(
          keys(writing),
          key.write(ByteBuffer.allocate(ENTRY_BYTES)).putInt(written).array(),
          APPEND);
      places.put(key, new Place(writing, written));
      written += record.capacity();
    } catch (IOException e) {
      // Another process may have evicted the segment, and then a new one will do.
      writing = null;
      failures++;
    }
  }

  private Path newSegment() throws IOException {
    Files.createDirectories(folder);
    List<Segment> segments = segments();
    segments.sort(Comparator.comparingLong(Segment::lastUse));
    long needed = mostBytes / SEGMENTS + segments.stream().mapToLong(Segment::bytes).sum();
    for (Segment segment : segments) {
      if (needed > mostBytes && !used.contains(segment.values)) {
        delete(segment.values);
        needed -= segment.bytes;
      }
    }
    if (needed > mostBytes || folder.toFile().getUsableSpace() < SPARE_BYTES) {
      throw new IOException("no room");
    }
    // Vectors give their text away, and only its owner can read a temporary file.
    Path values = Files.createTempFile(folder, System.currentTimeMillis() + "-", VALUES);
    Files.move(Files.createTempFile(folder, "", KEYS), keys(values));
    used.add(values);
    return values;
  }

  /** The segments in the folder, after the expired ones are deleted. */
  private List<Segment> segments() {
    List<Segment> segments = new ArrayList<>();
    long oldest = System.currentTimeMillis() - LIFETIME.toMillis();
    try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "*" + VALUES)) {
      for (Path values : files) {
        long lastUse = values.toFile().lastModified();
        if (lastUse < oldest) {
          delete(values);
        } else {
          long bytes = values.toFile().length() + keys(values).toFile().length();
          segments.add(new Segment(values, bytes, lastUse));
        }
      }
    } catch (IOException | DirectoryIteratorException e) {
      return segments;
    }
    return segments;
  }

  private void readKeys(Path segment) {
    ByteBuffer entries;
    try {
      entries = ByteBuffer.wrap(Files.readAllBytes(keys(segment)));
    } catch (IOException e) {
      return;
    }
    while (entries.remaining() >= ENTRY_BYTES) {
      places.put(Key.read(entries), new Place(segment, entries.getInt()));
    }
  }

  private void delete(Path segment) {
    keys(segment).toFile().delete();
    segment.toFile().delete();
  }

  private static Path keys(Path segment) {
    return segment.resolveSibling(segment.getFileName().toString().replace(VALUES, KEYS));
  }

  private static int checksum(Key key, ByteBuffer value) {
    CRC32C checksum = new CRC32C();
    checksum.update(key.write(ByteBuffer.allocate(Key.BYTES)).array());
    checksum.update(value);
    return (int) checksum.getValue();
  }
}
