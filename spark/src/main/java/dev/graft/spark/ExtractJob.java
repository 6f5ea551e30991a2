package dev.graft.spark;

import dev.graft.extract.FactWriter;
import dev.graft.extract.Row;
import dev.graft.format.table.TableFormat;
import dev.graft.job.Extracting;
import dev.graft.job.FactOptions;
import dev.graft.pipeline.StageKind;
import dev.graft.text.Sentence;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import org.apache.spark.util.LongAccumulator;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "extract", description = "Make a table of who does what to whom.")
final class ExtractJob extends SparkJob {
  /** One partition's table, a piece of text at a time. */
  private static final class Part {
    private final Extracting job;
    private final StringBuilder text = new StringBuilder();
    private final FactWriter writer;
    private Function<Sentence, List<Row>> reader;
    private Object document = "";

    Part(Extracting job, TableFormat format) {
      this.job = job;
      writer = new FactWriter(job.columns(), format, text::append);
      reader = job.reader();
    }

    /** Spark adds the last line feed. */
    List<String> lines(Piece<Document> piece) {
      if (!piece.document().equals(document)) {
        document = piece.document();
        reader = job.reader();
      }
      List<Row> rows = new ArrayList<>();
      piece.sentences().forEach(sentence -> rows.addAll(reader.apply(sentence)));
      text.setLength(0);
      String warning = writer.warning();
      writer.write(rows);
      if (!writer.warning().equals(warning)) {
        LoggerFactory.getLogger(ExtractJob.class).warn(writer.warning());
      }
      return text.isEmpty() ? List.of() : List.of(text.substring(0, text.length() - 1));
    }
  }

  @Option(names = "--to", paramLabel = "FORMAT", description = "csv, tsv or jsonl. Default: csv.")
  private String to = "csv";

  @Mixin private FactOptions facts = new FactOptions();

  /** A slice would lose its document's id, and could part a list's items from their "shall not". */
  @Override
  boolean slicesFiles() {
    return false;
  }

  @Override
  long run(InputPaths.Opened input, SharedModel shared, OutputFolder folder) {
    FactOptions options = facts;
    TableFormat format = TableFormat.named(to);
    // A bad call should fail here, and not in every task.
    options.job(shared.get(), 1);
    LongAccumulator count = input.documents().context().longAccumulator();
    input
        .documents()
        .mapPartitions(
            documents -> {
              Extracting job = options.job(shared.get(), 1);

              boolean tokenizes = shared.get().stages().contains(StageKind.TOKENIZE);
              Iterator<Piece<Document>> pieces =
                  new Batcher<>(
                      new PieceReader<>(documents, tokenizes ? job.pipeline() : null),
                      job::annotate);
              Part part = new Part(job, format);
              return Iterators.flatMap(
                  folder.recordingErrors(pieces),
                  piece -> {
                    count.add(piece.sentences().size());
                    return part.lines(piece);
                  });
            })
        .saveAsTextFile(folder.name());
    return count.sum();
  }
}
