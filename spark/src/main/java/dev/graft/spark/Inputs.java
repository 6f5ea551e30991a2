package dev.graft.spark;

import dev.graft.error.GraftException;
import dev.graft.error.UsageException;
import dev.graft.format.Format;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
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
final class Inputs {
  @Parameters(paramLabel = "PATH", arity = "1..*", description = "Files, folders or patterns.")
  private List<String> paths = new ArrayList<>();

  @Option(
      names = "--from",
      paramLabel = "FORMAT",
      description = "The format of the files, or of a table's strings, which default to text.")
  private @Nullable String format;

  @Option(names = "--encoding", paramLabel = "NAME", description = "That of the files.")
  private Charset encoding = StandardCharsets.UTF_8;

  @Option(names = "--column", paramLabel = "NAME", description = "Parquet's text. Default: text.")
  private String column = "text";

  @Option(names = "--id-column", paramLabel = "NAME", description = "Parquet's document ids.")
  private @Nullable String idColumn;

  /** The documents in the order of the paths, and within one by name. */
  JavaRDD<Document> documents(JavaSparkContext spark) throws IOException {
    Format given = format == null ? null : Format.named(format);
    if (given != null && !given.isReadable()) {
      throw new UsageException(given + " is for output only");
    }
    List<FileStatus> files = list(paths, spark.hadoopConfiguration());
    long tables = files.stream().filter(f -> f.getPath().getName().endsWith(".parquet")).count();
    if (tables == 0) {
      SerializableConfiguration hadoop = new SerializableConfiguration(spark.hadoopConfiguration());
      return new Partitions(given, encoding.name(), spark.broadcast(hadoop)).deal(spark, files);
    }
    if (tables < files.size()) {
      throw new UsageException("the input mixes Parquet with other files");
    }
    return cells(given == null ? Format.TEXT : given);
  }

  private JavaRDD<Document> cells(Format given) {
    Dataset<Row> table =
        SparkSession.builder().getOrCreate().read().parquet(paths.toArray(String[]::new));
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

  /** The files that some paths stand for. In folders, names that start with . or _ are skipped. */
  static List<FileStatus> list(List<String> paths, Configuration hadoop) throws IOException {
    List<FileStatus> files = new ArrayList<>();
    for (String name : paths) {
      Path path = new Path(name);
      FileSystem system = path.getFileSystem(hadoop);
      int before = files.size();
      if (system.exists(path)) {
        add(system.getFileStatus(path), system, files);
      } else {
        addVisible(system.globStatus(path), system, files);
      }
      if (files.size() == before) {
        throw new GraftException(name + ": there are no files to read");
      }
    }
    return files;
  }

  private static void add(FileStatus entry, FileSystem system, List<FileStatus> files)
      throws IOException {
    if (entry.isDirectory()) {
      addVisible(system.listStatus(entry.getPath()), system, files);
    } else {
      files.add(entry);
    }
  }

  private static void addVisible(
      FileStatus @Nullable [] entries, FileSystem system, List<FileStatus> files)
      throws IOException {
    if (entries != null) {
      Arrays.sort(entries);
      for (FileStatus entry : entries) {
        String name = entry.getPath().getName();
        if (!name.startsWith(".") && !name.startsWith("_")) {
          add(entry, system, files);
        }
      }
    }
  }
}
