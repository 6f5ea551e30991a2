package dev.graft.spark;

import dev.graft.error.UsageException;
import dev.graft.format.Format;
import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructType;

/** Where a table's documents are. */
record Cells(int column, int idColumn, Format format) implements Serializable {
  /** An empty {@code idColumn} means that rows have no ids. */
  static Cells of(StructType schema, String column, String idColumn, Format format) {
    if (!format.isReadable()) {
      throw new UsageException(format + " is for output only");
    }
    return new Cells(
        column(schema, column), idColumn.isEmpty() ? -1 : index(schema, idColumn), format);
  }

  /** The place of a column, which must hold strings. */
  static int column(StructType schema, String name) {
    int index = index(schema, name);
    if (!(schema.fields()[index].dataType() instanceof StringType)) {
      throw new UsageException("the column '" + name + "' does not hold strings");
    }
    return index;
  }

  private static int index(StructType schema, String name) {
    List<String> names = List.of(schema.fieldNames());
    if (!names.contains(name)) {
      throw new UsageException("there is no column '" + name + "'; the columns are " + names);
    }
    return names.indexOf(name);
  }

  Iterator<Document.Cell> read(Iterator<Row> rows) {
    return Iterators.flatMap(
        rows, row -> List.of(new Document.Cell(row, column, idColumn, format)));
  }
}
