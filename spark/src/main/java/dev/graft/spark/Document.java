package dev.graft.spark;

import dev.graft.error.GraftException;
import dev.graft.format.Failures;
import dev.graft.format.Format;
import dev.graft.format.Input;
import java.io.IOException;
import java.io.Serializable;
import java.nio.charset.Charset;
import org.apache.hadoop.fs.Path;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.Row;
import org.apache.spark.util.SerializableConfiguration;
import org.jspecify.annotations.Nullable;

/** A file or a table's cell: the unit that is either annotated or reported as bad. */
sealed interface Document extends Serializable {
  /** What reports call it. */
  String name();

  /** What the ids of its sentences start with, if it is raw text. */
  String id();

  /** A fresh input each time. */
  Input open();

  /**
   * A file on any of Hadoop's file systems; without a format, its name and first lines decide.
   *
   * @param from the first of the paragraphs or sentences to take, counted from 0
   * @param to the one after the last, or {@link #END} for a file that nobody has read yet
   */
  record File(
      String name,
      String id,
      long from,
      long to,
      @Nullable Format format,
      String encoding,
      Broadcast<SerializableConfiguration> hadoop)
      implements Document {
    static final long END = Long.MAX_VALUE;

    @Override
    public Input open() {
      try {
        return Input.of(name, Listing.open(new Path(name), hadoop.value().value()))
            .withId(id, false)
            .withFormat(format)
            .withCharset(Charset.forName(encoding));
      } catch (IOException e) {
        throw Failures.cannot("read", name, e);
      }
    }
  }

  /** A row's string; {@code idColumn} is negative if rows have no ids. */
  record Cell(Row row, int column, int idColumn, Format format) implements Document {
    @Override
    public String name() {
      return idColumn < 0 ? "text" : String.valueOf(row.get(idColumn));
    }

    @Override
    public String id() {
      return name().isEmpty() ? "text" : name().replaceAll("(?U)[\\s\\p{Cntrl}]", "_");
    }

    @Override
    public Input open() {
      if (row.isNullAt(column)) {
        throw new GraftException(name() + ": the text is null");
      }
      return Input.of(name(), row.getString(column)).withId(id(), false).withFormat(format);
    }
  }
}
