package dev.graft.spark;

import dev.graft.extract.FactFilter;
import dev.graft.extract.FactWriter;
import dev.graft.extract.Row;
import dev.graft.extract.Rules;
import dev.graft.format.table.TableFormat;
import dev.graft.job.Extracting;
import dev.graft.pipeline.StageKind;
import dev.graft.text.Sentence;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.apache.spark.util.LongAccumulator;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "extract", description = "Make a table of who does what to whom.")
final class ExtractJob extends SparkJob {
  /** The options of {@code graft extract}, in a form that reaches executors. */
  static final class Wanted implements Serializable {
    private static final long serialVersionUID = 1;

    @Option(names = "--to", paramLabel = "FORMAT", description = "csv, tsv or jsonl. Default: csv.")
    private String to = "csv";

    @Option(
        names = {"--predicate", "--lemma", "--roleset"},
        paramLabel = "NAME",
        split = ",",
        description = "Only these.")
    private Set<String> predicates = new HashSet<>();

    @Option(names = "--modal", paramLabel = "WORD", split = ",", description = "Only these modals.")
    private Set<String> modals = new HashSet<>();

    @Option(names = "--negated", description = "Only negated rows.")
    private boolean negated;

    @Option(names = "--affirmed", description = "Only the others.")
    private boolean affirmed;

    @Option(names = "--min-confidence", paramLabel = "P", description = "Only surer rows.")
    private double minConfidence;

    @Option(names = "--split", description = "A row for each conjunct.")
    private boolean split;

    @Option(names = "--all", description = "Also empty predicates.")
    private boolean all;

    Extracting job(SharedModel model) {
      FactFilter filter =
          new FactFilter(predicates, modals, FactFilter.polarity(negated, affirmed), minConfidence);
      return new Extracting(model.get(), new Rules(all, split), filter, 1);
    }
  }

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

  @Mixin private Wanted wanted = new Wanted();

  /** A slice would lose its document's id, and could part a list's items from their "shall not". */
  @Override
  boolean slicesFiles() {
    return false;
  }

  @Override
  long run(InputPaths.Opened input, SharedModel shared, OutputFolder folder) {
    Wanted options = wanted;
    TableFormat format = TableFormat.named(options.to);
    // A bad call should fail here, and not in every task.
    options.job(shared);
    LongAccumulator count = input.documents().context().longAccumulator();
    input
        .documents()
        .mapPartitions(
            documents -> {
              Extracting job = options.job(shared);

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
