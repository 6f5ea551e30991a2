package dev.graft.spark;

import dev.graft.error.UsageException;
import dev.graft.format.Failures;
import dev.graft.format.Format;
import dev.graft.job.Annotating;
import dev.graft.pipeline.Model;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.UUID;
import org.apache.hadoop.fs.Path;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.MapPartitionsFunction;
import org.apache.spark.ml.Transformer;
import org.apache.spark.ml.param.BooleanParam;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.ml.util.DefaultParamsReadable;
import org.apache.spark.ml.util.DefaultParamsWritable;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.ml.util.MLWriter;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * Adds a column of sentences, with their trees and roles, and a column that says what was wrong
 * with a row that has none. It is saved with its model, so a pipeline needs no other file.
 */
public final class GraftAnnotator extends Transformer implements DefaultParamsWritable {
  private static final long serialVersionUID = 1;
  private static final String MODEL_FILE = "model.graft";

  private final String uid;
  private transient byte @Nullable [] model;
  private transient @Nullable SharedModel shared;
  private transient @Nullable SparkContext sharedIn;

  /** An annotator with the English model. */
  public GraftAnnotator() {
    this("graft_" + UUID.randomUUID());
  }

  /** Spark calls this to copy and to load an annotator. */
  public GraftAnnotator(String uid) {
    this.uid = uid;
    setDefault(inputCol(), "text");
    setDefault(outputCol(), "sentences");
    setDefault(errorCol(), "error");
    setDefault(idCol(), "");
    setDefault(inputFormat(), "text");
    setDefault(stages(), "");
    setDefault(encoder(), "");
    setDefault(confidence(), false);
    setDefault(keep(), false);
    setDefault(givenPredicates(), false);
  }

  @Override
  public String uid() {
    return uid;
  }

  // Spark finds parameters by these methods, and compares them by owner and name.

  public Param<String> inputCol() {
    return new Param<>(uid, "inputCol", "the column of strings to annotate");
  }

  public Param<String> outputCol() {
    return new Param<>(uid, "outputCol", "the new column of sentences");
  }

  public Param<String> errorCol() {
    return new Param<>(uid, "errorCol", "the new column that says why a row has no sentences");
  }

  public Param<String> idCol() {
    return new Param<>(uid, "idCol", "the column with which sentences' ids start, if any");
  }

  public Param<String> inputFormat() {
    return new Param<>(uid, "inputFormat", "the strings' format, as --from names it");
  }

  public Param<String> stages() {
    return new Param<>(uid, "stages", "the stages to run, with commas; empty for all");
  }

  public Param<String> encoder() {
    return new Param<>(
        uid, "encoder", "the local folder of the model's encoder; empty for the default");
  }

  public BooleanParam confidence() {
    return new BooleanParam(uid, "confidence", "give arcs and roles their probabilities");
  }

  public BooleanParam keep() {
    return new BooleanParam(uid, "keep", "keep the input's values, and fill in what is missing");
  }

  public BooleanParam givenPredicates() {
    return new BooleanParam(uid, "givenPredicates", "take the predicates' places from the input");
  }

  public GraftAnnotator setInputCol(String name) {
    return with(inputCol(), name);
  }

  public GraftAnnotator setOutputCol(String name) {
    return with(outputCol(), name);
  }

  public GraftAnnotator setErrorCol(String name) {
    return with(errorCol(), name);
  }

  public GraftAnnotator setIdCol(String name) {
    return with(idCol(), name);
  }

  public GraftAnnotator setInputFormat(String name) {
    return with(inputFormat(), name);
  }

  public GraftAnnotator setStages(String names) {
    return with(stages(), names);
  }

  public GraftAnnotator setEncoder(String folder) {
    return with(encoder(), folder);
  }

  public GraftAnnotator setConfidence(boolean on) {
    return with(confidence(), on);
  }

  public GraftAnnotator setKeep(boolean on) {
    return with(keep(), on);
  }

  public GraftAnnotator setGivenPredicates(boolean on) {
    return with(givenPredicates(), on);
  }

  private <T> GraftAnnotator with(Param<T> param, T value) {
    set(param, value);
    return this;
  }

  /** Reads a model now, on the driver, from any of Hadoop's file systems; or a bundled one. */
  public synchronized GraftAnnotator setModel(String path) {
    model = SharedModel.read(path, SparkSession.active().sparkContext().hadoopConfiguration());
    shared = null;
    return this;
  }

  private synchronized byte[] modelFile() {
    if (model == null) {
      model = Model.bundled().toBytes();
    }
    return model;
  }

  private synchronized SharedModel share(SparkContext spark) {
    String encoder = getOrDefault(encoder());
    if (shared == null || !spark.equals(sharedIn) || !shared.encoder().equals(encoder)) {
      shared = SharedModel.of(JavaSparkContext.fromSparkContext(spark), modelFile(), encoder);
      sharedIn = spark;
    }
    return shared;
  }

  @Override
  public StructType transformSchema(StructType schema) {
    Cells.column(schema, getOrDefault(inputCol()));
    StructType wider =
        schema
            .add(getOrDefault(outputCol()), DataTypes.createArrayType(SentenceRows.SENTENCE))
            .add(getOrDefault(errorCol()), DataTypes.StringType);
    for (String name : List.of(getOrDefault(outputCol()), getOrDefault(errorCol()))) {
      if (Arrays.stream(wider.fieldNames()).filter(name::equalsIgnoreCase).count() > 1) {
        throw new UsageException("there is already a column '" + name + "'");
      }
    }
    return wider;
  }

  @Override
  public Dataset<Row> transform(Dataset<?> dataset) {
    StructType schema = transformSchema(dataset.schema());
    Cells cells =
        Cells.of(
            dataset.schema(),
            getOrDefault(inputCol()),
            getOrDefault(idCol()),
            Format.named(getOrDefault(inputFormat())));
    String names = getOrDefault(stages());
    Annotation annotation =
        new Annotation(
            share(dataset.sparkSession().sparkContext()),
            Annotating.stages(names.isBlank() ? List.of() : List.of(names.split(",", -1))),
            (Boolean) getOrDefault(keep()),
            (Boolean) getOrDefault(givenPredicates()),
            (Boolean) getOrDefault(confidence()),
            null);
    MapPartitionsFunction<Row, Row> annotate = rows -> widened(annotation.run(cells.read(rows)));
    return dataset.toDF().mapPartitions(annotate, Encoders.row(schema));
  }

  private static Iterator<Row> widened(Iterator<Piece<Document.Cell>> pieces) {
    return Iterators.flatMap(
        pieces,
        piece -> {
          Row row = piece.document().row();
          @Nullable Object[] values = new Object[row.length() + 2];
          for (int i = 0; i < row.length(); i++) {
            values[i] = row.get(i);
          }
          if (piece.errors().isEmpty()) {
            values[row.length()] =
                piece.sentences().stream().map(SentenceRows::of).toArray(Row[]::new);
          }
          values[row.length() + 1] = piece.errors().stream().findFirst().orElse(null);
          return List.of(RowFactory.create(values));
        });
  }

  @Override
  public synchronized GraftAnnotator copy(ParamMap extra) {
    GraftAnnotator copy = defaultCopy(extra);
    copy.model = model;
    copy.shared = shared;
    copy.sharedIn = sharedIn;
    return copy;
  }

  @Override
  public MLWriter write() {
    MLWriter parameters = DefaultParamsWritable.super.write();
    return new MLWriter() {
      @Override
      public void saveImpl(String folder) {
        Path file = new Path(folder, MODEL_FILE);
        try {
          parameters.session(sparkSession()).save(folder);
          try (OutputStream out = file.getFileSystem(sc().hadoopConfiguration()).create(file)) {
            out.write(modelFile());
          }
        } catch (IOException e) {
          throw Failures.cannot("write", folder, e);
        }
      }
    };
  }

  /** Spark calls this to load a pipeline. */
  public static MLReader<GraftAnnotator> read() {
    MLReader<GraftAnnotator> parameters = new DefaultParamsReadable<GraftAnnotator>() {}.read();
    return new MLReader<>() {
      @Override
      public GraftAnnotator load(String folder) {
        GraftAnnotator annotator = parameters.session(sparkSession()).load(folder);
        annotator.model =
            SharedModel.read(new Path(folder, MODEL_FILE).toString(), sc().hadoopConfiguration());
        return annotator;
      }
    };
  }

  public static GraftAnnotator load(String folder) {
    return read().load(folder);
  }
}
