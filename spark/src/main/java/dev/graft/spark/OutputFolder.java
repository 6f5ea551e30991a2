package dev.graft.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.graft.error.UsageException;
import dev.graft.text.Printable;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.Map;
import java.util.UUID;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.util.SerializableConfiguration;

/**
 * A job's output folder, in whose {@code _errors} each partition lists what it left out.
 *
 * @param restricted whether only its owner may open it
 */
record OutputFolder(String name, boolean restricted, Broadcast<SerializableConfiguration> hadoop)
    implements Serializable {
  static final String ERRORS = "_errors";

  static OutputFolder fresh(JavaSparkContext spark, String name, boolean restricted)
      throws IOException {
    OutputFolder folder =
        new OutputFolder(
            name,
            restricted,
            spark.broadcast(new SerializableConfiguration(spark.hadoopConfiguration())));
    if (folder.system().exists(new Path(name))) {
      throw new UsageException(name + " exists already; name a new folder");
    }
    return folder;
  }

  private FileSystem system() throws IOException {
    return new Path(name).getFileSystem(hadoop.value().value());
  }

  /** The same pieces. At their end the bad ones are on record, or else the task fails. */
  Iterator<Piece<Document>> recordingErrors(Iterator<Piece<Document>> pieces) {
    restrict();
    String file = ERRORS + "/part-%05d.tsv".formatted(TaskContext.getPartitionId());
    StringBuilder lines = new StringBuilder();
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        boolean more = pieces.hasNext();
        if (!more && !lines.isEmpty()) {
          write(file, lines.toString());
          lines.setLength(0);
        }
        return more;
      }

      @Override
      public Piece<Document> next() {
        Piece<Document> piece = pieces.next();
        piece.errors().forEach(error -> lines.append(line(piece.document().name(), error)));
        return piece;
      }
    };
  }

  /** Lists what never reached a task. */
  void record(Map<String, String> leftOut) {
    StringBuilder lines = new StringBuilder();
    leftOut.forEach((document, cause) -> lines.append(line(document, cause)));
    if (!lines.isEmpty()) {
      write(ERRORS + "/part-unread.tsv", lines.toString());
    }
  }

  private static String line(String document, String cause) {
    return Printable.of(document) + "\t" + Printable.of(cause) + "\n";
  }

  /** Spark insists on making the folder, so each task closes it before it writes anything. */
  private void restrict() {
    try {
      if (restricted) {
        system().mkdirs(new Path(name));
        system().setPermission(new Path(name), new FsPermission("700"));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Takes away the marker by which later jobs know a whole result. */
  void markFailed() throws IOException {
    system().delete(new Path(name, "_SUCCESS"), false);
  }

  /** Writes a file whole. Every attempt at a task writes the same, so any one may win. */
  void write(String file, String content) {
    Path target = new Path(name, file);
    Path temporary = new Path(target.getParent(), "." + UUID.randomUUID());
    try {
      FileSystem system = system();
      try (OutputStream out = system.create(temporary)) {
        out.write(content.getBytes(UTF_8));
      }
      if (!system.rename(temporary, target)) {
        system.delete(temporary, false);
        if (!system.exists(target)) {
          throw new IOException("cannot write " + target);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  long countErrors() throws IOException {
    FileSystem system = system();
    Path errors = new Path(name, ERRORS);
    long count = 0;
    if (system.exists(errors)) {
      for (FileStatus file : system.listStatus(errors, path -> path.getName().endsWith(".tsv"))) {
        try (BufferedReader lines =
            new BufferedReader(new InputStreamReader(system.open(file.getPath()), UTF_8))) {
          count += lines.lines().count();
        }
      }
    }
    return count;
  }
}
