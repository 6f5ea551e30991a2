package dev.graft.format;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.graft.error.GraftException;
import dev.graft.format.table.TableFormat;
import dev.graft.format.table.TableWriter;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * A table whose header waits for its last row, since any document may bring metadata of its own.
 * Until then the rows are kept in a private temporary file.
 */
public final class WideningTable implements AutoCloseable {

  private final TableFormat format;
  private final Set<String> names;
  private final FileChannel file;
  private final DataOutputStream spool;
  private TableWriter table;
  private long rows;
  private long size;

  public WideningTable(TableFormat format, List<String> standard) {
    this.format = format;
    names = new LinkedHashSet<>(standard);
    table = new TableWriter(format, List.copyOf(names));
    try {
      file = FileChannel.open(Files.createTempFile("graft", ".rows"), READ, WRITE, DELETE_ON_CLOSE);
    } catch (IOException e) {
      throw failure(e);
    }
    spool = new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(file), 1 << 16));
  }

  public void write(Map<String, ?> cells) {
    try {
      if (names.addAll(cells.keySet())) {
        table = new TableWriter(format, List.copyOf(names));
      }
      byte[] line = table.line(cells).getBytes(StandardCharsets.UTF_8);
      spool.writeInt(names.size());
      spool.writeInt(line.length);
      spool.write(line);
      rows++;
      size += line.length;
    } catch (IOException e) {
      throw failure(e);
    }
  }

  /** The header, and each row with empty cells for the columns that came after it. */
  public Stream<String> lines() {
    try {
      spool.flush();
      DataInputStream in =
          new DataInputStream(
              new BufferedInputStream(Channels.newInputStream(file.position(0)), 1 << 16));
      return LongStream.rangeClosed(0, rows).mapToObj(row -> row == 0 ? table.header() : read(in));
    } catch (IOException e) {
      throw failure(e);
    }
  }

  /** The bytes of the rows so far. */
  long size() {
    return size;
  }

  public boolean isEmpty() {
    return rows == 0;
  }

  private String read(DataInputStream in) {
    try {
      int missing = names.size() - in.readInt();
      return table.padded(new String(in.readNBytes(in.readInt()), StandardCharsets.UTF_8), missing);
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private static GraftException failure(IOException e) {
    return Failures.cannot(
        "write", "a temporary file in " + System.getProperty("java.io.tmpdir"), e);
  }

  @Override
  public void close() {
    try {
      file.close();
    } catch (IOException e) {
      throw failure(e);
    }
  }
}
