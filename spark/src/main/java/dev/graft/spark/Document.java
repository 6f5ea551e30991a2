package dev.graft.spark;

import dev.graft.error.GraftException;
import dev.graft.format.Failures;
import dev.graft.format.Format;
import dev.graft.format.Input;
import java.io.IOException;
import java.io.Serializable;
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
   * A file on any of Hadoop's file systems.
   *
   * @param path its metadata of that name, if it has any
   * @param from the first of the paragraphs or sentences to take, counted from 0
   * @param to the one after the last, or {@link #END} for a file that nobody has read yet
   */
  record File(
      String name,
      String id,
      @Nullable String path,
      long from,
      long to,
      Reading reading,
      Broadcast<SerializableConfiguration> hadoop)
      implements Document {
    static final long END = Long.MAX_VALUE;

    @Override
    public Input open() {
      try {
        return reading
            .open(name, id, Listing.open(new Path(name), hadoop.value().value()))
            .withPath(path);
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
