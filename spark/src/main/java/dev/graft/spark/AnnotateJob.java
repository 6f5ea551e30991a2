package dev.graft.spark;

import dev.graft.error.UsageException;
import dev.graft.format.Corpus;
import dev.graft.format.Format;
import dev.graft.job.Annotating;
import dev.graft.text.DocumentInfo;
import dev.graft.text.Sentence;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.util.LongAccumulator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "annotate", description = "Run a model on a corpus.")
final class AnnotateJob extends SparkJob {
  private static final String PARQUET = "parquet";
  private static final List<String> FORMATS =
      List.of("conllu", "conllu-strict", "conllu-roles", "jsonl", PARQUET);

  @Option(
      names = "--to",
      paramLabel = "FORMAT",
      description =
          "conllu, conllu-strict, conllu-roles, jsonl or parquet. Default: CoNLL-U, with role columns if the first file has them.")
  private @Nullable String to;

  @Option(names = "--stages", paramLabel = "STAGE", split = ",", description = "Only these stages.")
  private List<String> stages = new ArrayList<>();

  @Option(names = "--keep", description = "Fill in only what is missing.")
  private boolean keep;

  @Option(names = "--given-predicates", description = "Take the predicates from the input.")
  private boolean givenPredicates;

  @Option(names = "--confidence", description = "Add probabilities.")
  private boolean confidence;

  @Override
  long run(InputPaths.Opened input, SharedModel shared, OutputFolder folder) {
    if (to != null && !FORMATS.contains(to)) {
      throw new UsageException("--to takes one of " + FORMATS);
    }
    JavaRDD<Document> documents = input.documents();
    List<Sentence> head = input.head();
    Annotation any =
        new Annotation(shared, Annotating.stages(stages), keep, givenPredicates, confidence, null);
    Annotation annotation = head == null ? any : any.forInput(head);
    // Spark counts only the attempt that succeeds, as this is the stage that writes.
    LongAccumulator count = documents.context().longAccumulator();
    JavaRDD<Piece<Document>> pieces =
        documents
            .mapPartitions(part -> folder.recordingErrors(annotation.run(part)))
            .filter(
                piece -> {
                  count.add(piece.sentences().size());
                  return !piece.sentences().isEmpty();
                });
    if (PARQUET.equals(to)) {
      StructType schema =
          new StructType()
              .add("document", DataTypes.StringType)
              .add("sentence", SentenceRows.SENTENCE)
              .add("keys", DataTypes.createArrayType(DataTypes.StringType))
              .add("values", DataTypes.createArrayType(DataTypes.StringType))
              .add("page", DataTypes.IntegerType);
      SparkSession.builder()
          .getOrCreate()
          .createDataFrame(pieces.flatMap(piece -> rows(piece).iterator()), schema)
          .selectExpr(
              "document", "sentence.*", "map_from_arrays(keys, `values`) AS metadata", "page")
          .write()
          .parquet(folder.name());
    } else {
      boolean roleColumns =
          head != null
              && !head.isEmpty()
              && head.get(0).origin().format().equals(Format.CONLLU_ROLES.toString());
      Format format =
          to != null ? Format.named(to) : roleColumns ? Format.CONLLU_ROLES : Format.CONLLU;
      pieces.map(piece -> lines(piece, format)).saveAsTextFile(folder.name());
    }
    return count.sum();
  }

  private static List<Row> rows(Piece<Document> piece) {
    return piece.sentences().stream().map(sentence -> row(piece.document(), sentence)).toList();
  }

  /** A document goes by its id if its metadata have its path, and otherwise by that path. */
  private static Row row(Document file, Sentence sentence) {
    DocumentInfo document = sentence.origin().document();
    Map<String, String> metadata = document == null ? Map.of() : document.metadata();
    int page = DocumentInfo.page(sentence);
    return RowFactory.create(
        document == null || metadata.isEmpty() ? file.name() : document.id(),
        SentenceRows.of(sentence),
        metadata.keySet().toArray(),
        metadata.values().toArray(),
        page == 0 ? null : page);
  }

  /** Spark adds the last line feed. */
  private static String lines(Piece<Document> piece, Format format) {
    String text = Corpus.toString(piece.sentences(), format);
    return text.substring(0, text.length() - 1);
  }
}
