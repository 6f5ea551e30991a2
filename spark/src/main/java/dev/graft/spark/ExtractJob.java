package dev.graft.spark;

import dev.graft.extract.Row;
import dev.graft.format.WideningTable;
import dev.graft.format.table.TableFormat;
import dev.graft.format.table.TableWriter;
import dev.graft.job.Extracting;
import dev.graft.job.FactOptions;
import dev.graft.pipeline.StageKind;
import dev.graft.text.Sentence;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import org.apache.spark.TaskContext;
import org.apache.spark.util.LongAccumulator;
import org.apache.spark.util.TaskCompletionListener;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "extract", description = "Make a table of who does what to whom.")
final class ExtractJob extends SparkJob {
  /** One partition's table. */
  private static final class Part {
    private final Extracting job;
    private Function<Sentence, List<Row>> reader;
    private Object document = "";

    Part(Extracting job) {
      this.job = job;
      reader = job.reader();
    }

    private List<Row> rows(Piece<Document> piece) {
      if (!piece.document().equals(document)) {
        document = piece.document();
        reader = job.reader();
      }
      List<Row> rows = new ArrayList<>();
      piece.sentences().forEach(sentence -> rows.addAll(reader.apply(sentence)));
      return rows;
    }

    /** Spark adds each line feed. */
    Iterator<String> lines(Iterator<Piece<Document>> pieces, TableFormat format) {
      if (format == TableFormat.JSONL) {
        TableWriter writer = new TableWriter(format, List.of());
        return Iterators.flatMap(
            pieces,
            piece ->
                rows(piece).stream()
                    .map(row -> writer.line(job.columns().object(row)).stripTrailing())
                    .toList());
      }
      WideningTable table = new WideningTable(format, job.columns().names());
      TaskContext.get().addTaskCompletionListener((TaskCompletionListener) task -> table.close());
      pieces.forEachRemaining(
          piece -> rows(piece).forEach(row -> table.write(job.columns().cells(row))));
      return table
          .lines()
          .filter(line -> !table.isEmpty())
          .map(line -> line.substring(0, line.length() - 1))
          .iterator();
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
              Iterator<Piece<Document>> counted =
                  Iterators.flatMap(
                      folder.recordingErrors(pieces),
                      piece -> {
                        count.add(piece.sentences().size());
                        return List.of(piece);
                      });
              return new Part(job).lines(counted, format);
            })
        .saveAsTextFile(folder.name());
    return count.sum();
  }
}
