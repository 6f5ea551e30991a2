package dev.graft.spark;

import dev.graft.active.Selection;
import dev.graft.error.GraftException;
import dev.graft.format.Corpus;
import dev.graft.format.Format;
import dev.graft.format.Input;
import dev.graft.job.Defaults;
import dev.graft.job.Feed;
import dev.graft.job.QueryOptions;
import dev.graft.job.Selecting;
import dev.graft.learn.Progress;
import dev.graft.pipeline.Model;
import dev.graft.pipeline.Pipeline;
import dev.graft.pipeline.StageKind;
import dev.graft.stage.Request;
import dev.graft.text.Sentence;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.stream.StreamSupport;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Each partition makes a shortlist; executors merge those until few are left for the driver. */
@Command(name = "select", description = "Choose from a corpus what to correct next.")
final class SelectJob extends SparkJob {
  private static final int FAN_IN = 8;

  private static final Progress NOTES =
      new Progress() {
        @Override
        public void step(String task, long done, long total) {}

        @Override
        public void note(String message) {
          System.err.println("graft: " + message);
        }
      };

  @Mixin private QueryOptions options = new QueryOptions();

  @Option(names = "--exclude", paramLabel = "PATH", description = "Skip this file's sentences.")
  private List<String> exclude = new ArrayList<>();

  private record Plan(SharedModel model, QueryOptions options, Broadcast<String> excluded)
      implements Serializable {
    Selecting start() {
      Selecting job = new Selecting(model.get(), List.of(), Set.of(), options.criteria(), 1);
      options.where().ifPresent(job::where);
      job.exclude(Shortlist.unpack(excluded.value()));
      return job;
    }

    Shortlist scan(int index, Iterator<Document> documents, OutputFolder folder) {
      Pipeline tokenizer =
          model.get().stages().contains(StageKind.TOKENIZE)
              ? new Pipeline(model.get(), Set.of(StageKind.TOKENIZE), Request.DEFAULT, 1)
              : null;
      Iterator<Piece<Document>> pieces =
          folder.recordingErrors(new PieceReader<>(documents, tokenizer));
      Selecting job = start();
      job.offer(Feed.of(() -> Iterators.flatMap(pieces, Piece::sentences)));
      return new Shortlist(index, job.part());
    }

    /** In the pool's order, which decides between equals. */
    Selecting merge(Iterable<Shortlist> parts) {
      Selecting job = start();
      StreamSupport.stream(parts.spliterator(), false)
          .sorted(Comparator.comparingInt(Shortlist::index))
          .forEachOrdered(list -> job.merge(list.part()));
      return job;
    }
  }

  @Override
  Model usualModel() {
    return Defaults.start(NOTES);
  }

  @Override
  long run(InputPaths.Opened input, SharedModel shared, OutputFolder folder) throws IOException {
    JavaRDD<Document> documents = input.documents();
    JavaSparkContext spark = JavaSparkContext.fromSparkContext(documents.context());
    Plan plan = new Plan(shared, options, spark.broadcast(excluded(spark.hadoopConfiguration())));
    // A bad query should fail here, and not in every task.
    plan.start();
    JavaRDD<Shortlist> lists =
        documents.mapPartitionsWithIndex(
            (index, part) -> List.of(plan.scan(index, part, folder)).iterator(), false);
    while (lists.getNumPartitions() > FAN_IN) {
      int groups = (lists.getNumPartitions() + FAN_IN - 1) / FAN_IN;
      lists =
          lists
              .groupBy(list -> list.index() / FAN_IN, groups)
              .map(group -> new Shortlist(group._1(), plan.merge(group._2()).part()));
    }
    Selecting job = plan.merge(lists.collect());
    Selection selection = job.selection();
    folder.write("batch.conllu", Corpus.toString(selection.batch(), Format.CONLLU));
    job.report(selection, NOTES);
    return selection.pool();
  }

  private String excluded(Configuration hadoop) throws IOException {
    List<Sentence> done = new ArrayList<>();
    Listing listing = new Listing(exclude, hadoop);
    if (!listing.leftOut.isEmpty()) {
      throw new GraftException("--exclude: " + listing.leftOut.values().iterator().next());
    }
    for (FileStatus file : listing.files) {
      Path path = file.getPath();
      done.addAll(Corpus.read(Input.of(path.toString(), Listing.open(path, hadoop))));
    }
    return Shortlist.pack(done);
  }
}
