package dev.graft.spark;

import dev.graft.active.Selection;
import dev.graft.active.Selector;
import dev.graft.format.Corpus;
import dev.graft.format.Format;
import dev.graft.format.Input;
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
final class SelectJob extends Job {
  private static final int FAN_IN = 8;

  @Mixin private QueryOptions options = new QueryOptions();

  @Option(names = "--exclude", paramLabel = "PATH", description = "Skip this file's sentences.")
  private List<String> exclude = new ArrayList<>();

  private record Plan(SharedModel model, QueryOptions options, Broadcast<String> excluded)
      implements Serializable {
    Selector selector() {
      return new Selector(model.get(), options.query(model.get()), 1)
          .excluding(Shortlist.unpack(excluded.value()));
    }

    Shortlist scan(int index, Iterator<Document> documents, Folder folder) {
      Pipeline tokenizer =
          model.get().stages().contains(StageKind.TOKENIZE)
              ? new Pipeline(model.get(), Set.of(StageKind.TOKENIZE), Request.DEFAULT, 1)
              : null;
      Iterator<Piece<Document>> pieces = folder.recordingErrors(new Pieces<>(documents, tokenizer));
      return new Shortlist(
          index, selector().offer(() -> Iterators.flatMap(pieces, Piece::sentences)));
    }

    /** In the pool's order, which decides between equals. */
    Selector merge(Iterable<Shortlist> parts) {
      Selector selector = selector();
      StreamSupport.stream(parts.spliterator(), false)
          .sorted(Comparator.comparingInt(Shortlist::index))
          .forEachOrdered(part -> selector.merge(part.summary()));
      return selector;
    }
  }

  @Override
  long run(JavaRDD<Document> documents, SharedModel shared, Folder folder) throws IOException {
    JavaSparkContext spark = JavaSparkContext.fromSparkContext(documents.context());
    Plan plan = new Plan(shared, options, spark.broadcast(excluded(spark.hadoopConfiguration())));
    // A bad query should fail here, and not in every task.
    plan.selector();
    JavaRDD<Shortlist> lists =
        documents.mapPartitionsWithIndex(
            (index, part) -> List.of(plan.scan(index, part, folder)).iterator(), false);
    while (lists.getNumPartitions() > FAN_IN) {
      int groups = (lists.getNumPartitions() + FAN_IN - 1) / FAN_IN;
      lists =
          lists
              .groupBy(list -> list.index() / FAN_IN, groups)
              .map(group -> new Shortlist(group._1(), plan.merge(group._2())));
    }
    Selection selection = plan.merge(lists.collect()).selection();
    folder.write("batch.conllu", Corpus.toString(selection.batch(), Format.CONLLU));
    System.err.println("graft: selected " + selection.batch().size() + " sentences");
    selection
        .dropped()
        .forEach((cause, n) -> System.err.println("graft: dropped " + n + ": " + cause));
    return selection.pool();
  }

  private String excluded(Configuration hadoop) throws IOException {
    List<Sentence> done = new ArrayList<>();
    for (FileStatus file : Inputs.list(exclude, hadoop)) {
      Path path = file.getPath();
      done.addAll(Corpus.read(Input.of(path.toString(), path.getFileSystem(hadoop).open(path))));
    }
    return Shortlist.pack(done);
  }
}
