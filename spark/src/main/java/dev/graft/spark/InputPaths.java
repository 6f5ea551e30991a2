package dev.graft.spark;

import dev.graft.error.GraftException;
import dev.graft.error.UsageException;
import dev.graft.format.Fields;
import dev.graft.format.Format;
import dev.graft.format.Input;
import dev.graft.text.Sentence;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import org.apache.spark.util.SerializableConfiguration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A job's documents: files, or the cells of a Parquet table. */
final class InputPaths {
  @Parameters(paramLabel = "PATH", arity = "1..*", description = "Files, folders or patterns.")
  private List<String> paths = new ArrayList<>();

  @Option(
      names = "--from",
      paramLabel = "FORMAT",
      description = "The format of the files, or of a table's strings, which default to text.")
  private @Nullable String format;

  @Option(names = "--encoding", paramLabel = "NAME", description = "That of the files.")
  private Charset encoding = StandardCharsets.UTF_8;

  @Option(
      names = "--text-field",
      paramLabel = "NAME",
      description = "A record's text. Default: text.")
  private @Nullable String textField;

  @Option(names = "--id-field", paramLabel = "NAME", description = "A record's id. Default: id.")
  private @Nullable String idField;

  @Option(names = "--column", paramLabel = "NAME", description = "Parquet's text. Default: text.")
  private String column = "text";

  @Option(names = "--id-column", paramLabel = "NAME", description = "Parquet's document ids.")
  private @Nullable String idColumn;

  /**
   * What the paths hold.
   *
   * @param documents in the order of the paths, and within one by name
   * @param head the first file's first sentences, which settle the output's layout and spelling;
   *     null for a table
   */
  record Opened(JavaRDD<Document> documents, Listing listing, @Nullable List<Sentence> head) {}

  Opened open(JavaSparkContext spark, boolean slice) throws IOException {
    // A wrong name is refused here, and not by every task.
    Input.of("", "").from(format);
    Listing listing = new Listing(paths, spark.hadoopConfiguration());
    List<FileStatus> files = listing.files;
    if (files.isEmpty()) {
      throw new GraftException(listing.leftOut.values().iterator().next());
    }
    long tables = files.stream().filter(f -> f.getPath().getName().endsWith(".parquet")).count();
    if (tables == 0) {
      SerializableConfiguration hadoop = new SerializableConfiguration(spark.hadoopConfiguration());

      Reading reading = new Reading(format, encoding.name(), new Fields(textField, idField));
      Partitions partitions = new Partitions(reading, spark.broadcast(hadoop));
      return new Opened(
          partitions.deal(spark, listing, slice), listing, partitions.head(files.get(0)));
    }
    if (tables < files.size()) {
      throw new UsageException("the input mixes Parquet with other files");
    }
    return new Opened(
        cells(format == null ? Format.TEXT : Format.named(format), listing), listing, null);
  }

  private JavaRDD<Document> cells(Format given, Listing listing) {
    Dataset<Row> table =
        SparkSession.builder().getOrCreate().read().parquet(paths.toArray(String[]::new));
    Set<Path> read =
        Stream.of(table.inputFiles())
            .map(uri -> new Path(URI.create(uri)))
            .collect(Collectors.toSet());
    for (FileStatus file : listing.files) {
      if (!read.contains(file.getPath())) {
        listing.leave(
            file.getPath(), "Spark passes over this file, as it does names that start with _");
      }
    }
    Cells.of(table.schema(), column, idColumn == null ? "" : idColumn, given);
    Column id = idColumn == null ? functions.monotonically_increasing_id() : quoted(idColumn);
    Cells cells = new Cells(0, 1, given);
    return table
        .select(quoted(column), id)
        .javaRDD()
        .mapPartitions(cells::read)
        .map(Document.class::cast);
  }

  private static Column quoted(String name) {
    return functions.col("`" + name.replace("`", "``") + "`");
  }
}
