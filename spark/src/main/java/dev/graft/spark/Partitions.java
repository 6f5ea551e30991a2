package dev.graft.spark;

import dev.graft.error.GraftException;
import dev.graft.learn.Progress;
import dev.graft.pipeline.Batches;
import dev.graft.text.Sentence;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.util.SerializableConfiguration;
import org.jspecify.annotations.Nullable;

/** Deals files out to partitions in their order: small ones together, and large ones in slices. */
record Partitions(Reading reading, Broadcast<SerializableConfiguration> hadoop)
    implements Serializable {
  private static final long MAX_BYTES = 32 << 20;
  private static final int PER_CORE = 4;

  /** A smaller slice takes less time than a task's start. */
  private static final long MIN_SLICE = 64 << 10;

  // Ids and offsets count from a file's start, and gzip cannot seek, so each slice skims all that
  // comes before it. These limits keep that a small share of the work; text is skimmed faster.
  private static final int TEXT_SLICES = 64;
  private static final int SENTENCE_SLICES = 8;

  /** The cuts of a file that is read as one. */
  private static final long[] WHOLE = {0, Document.File.END};

  /** A document as it travels. It is no record, since Kryo cannot read those. */
  private static final class Slice implements Serializable {
    private static final long serialVersionUID = 1;

    final String name;
    final String id;
    final @Nullable String path;
    final long from;
    final long to;

    Slice(String name, String id, @Nullable String path, long from, long to) {
      this.path = path;
      this.name = name;
      this.id = id;
      this.from = from;
      this.to = to;
    }
  }

  JavaRDD<Document> deal(JavaSparkContext spark, Listing listing, boolean slice) {
    List<FileStatus> files = listing.files;
    long total = files.stream().mapToLong(FileStatus::getLen).sum();
    long share = Math.min(MAX_BYTES, total / PER_CORE / spark.defaultParallelism());
    Map<String, long[]> cuts =
        slice ? cutLarge(spark, files, Math.max(MIN_SLICE, share)) : Map.of();
    List<List<Slice>> groups = new ArrayList<>();
    Iterator<String> ids = listing.ids().iterator();
    boolean keepsPaths = listing.needsPaths();
    Iterator<String> paths = listing.paths.iterator();
    long size = 0;
    for (FileStatus file : files) {
      String name = file.getPath().toString();
      String id = ids.next();
      String path = paths.next();
      long[] at = cuts.getOrDefault(name, WHOLE);
      for (int i = 1; i < at.length; i++) {
        if (groups.isEmpty() || size + file.getLen() > share) {
          groups.add(new ArrayList<>());
          size = 0;
        }
        size += file.getLen();
        groups
            .get(groups.size() - 1)
            .add(new Slice(name, id, keepsPaths ? path : null, at[i - 1], at[i]));
      }
    }
    return spark.parallelize(groups, groups.size()).flatMap(List::iterator).map(this::document);
  }

  /** See {@link Batches#head}. */
  List<Sentence> head(FileStatus file) {
    Document whole = document(new Slice(file.getPath().toString(), "", null, 0, Document.File.END));
    try (Batches batches = new Batches(List.of(whole.open()), Progress.NONE)) {
      return batches.head();
    } catch (GraftException e) {
      // The task that gets the file will report it.
      return List.of();
    }
  }

  private Document document(Slice slice) {
    return new Document.File(
        slice.name, slice.id, slice.path, slice.from, slice.to, reading, hadoop);
  }

  /** Where to cut the files that hold several shares. Executors read each of those once. */
  private Map<String, long[]> cutLarge(JavaSparkContext spark, List<FileStatus> files, long share) {
    List<String> names = new ArrayList<>();
    HashMap<String, Long> wanted = new HashMap<>();
    for (FileStatus file : files) {
      long slices = Math.min(spark.defaultParallelism(), file.getLen() / share);
      if (slices > 1) {
        names.add(file.getPath().toString());
        wanted.put(file.getPath().toString(), slices);
      }
    }
    Map<String, long[]> cuts = new HashMap<>();
    if (!names.isEmpty()) {
      List<long[]> found =
          spark
              .parallelize(names, names.size())
              .map(name -> cut(name, wanted.getOrDefault(name, 1L)))
              .collect();
      for (int i = 0; i < names.size(); i++) {
        cuts.put(names.get(i), found.get(i));
      }
    }
    return cuts;
  }

  private long[] cut(String name, long wanted) {
    try (SoundSentences input =
        new SoundSentences(document(new Slice(name, "", null, 0, Document.File.END)))) {
      if (PieceReader.isReadWhole(input.source)) {
        return WHOLE;
      }
      long slices =
          Math.min(wanted, input.source.format().isRawText() ? TEXT_SLICES : SENTENCE_SLICES);
      long units = PieceReader.count(input);
      return LongStream.rangeClosed(0, slices).map(i -> units * i / slices).toArray();
    } catch (GraftException e) {
      // The task that gets the whole file will report it.
      return WHOLE;
    }
  }
}
