package dev.graft.spark;

import dev.graft.error.GraftException;
import dev.graft.pipeline.Model;
import java.io.IOException;
import java.util.concurrent.Callable;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What both jobs do: run a model over documents into a new folder, and report the bad ones. */
abstract class Job implements Callable<Integer> {
  @Mixin private Inputs inputs = new Inputs();

  @Option(
      names = {"-m", "--model"},
      paramLabel = "MODEL",
      description = "Model file, or en-large. Default: en, the fast English model.")
  private @Nullable String model;

  @Option(
      names = "--encoder",
      paramLabel = "DIR",
      description = "The model's encoder, if not the default: a local folder on every machine.")
  private String encoder = "";

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FOLDER",
      required = true,
      description = "The folder to make.")
  private String output = "";

  /** Returns the number of sentences that were read. */
  abstract long run(JavaRDD<Document> documents, SharedModel shared, Folder folder)
      throws IOException;

  @Override
  public Integer call() throws IOException {
    JavaSparkContext spark =
        JavaSparkContext.fromSparkContext(
            SparkContext.getOrCreate(new SparkConf().setIfMissing("spark.app.name", "graft")));
    Folder folder = Folder.fresh(spark, output);
    byte[] file =
        model == null
            ? Model.bundled().toBytes()
            : SharedModel.read(model, spark.hadoopConfiguration());
    long sentences = run(inputs.documents(spark), SharedModel.of(spark, file, encoder), folder);
    long errors = folder.countErrors();
    String place = output + "/" + Folder.ERRORS;
    if (errors > 0 && sentences == 0) {
      throw new GraftException("no document could be read; see " + place);
    }
    System.err.printf(
        "graft: %d sentences; bad documents: %s%n",
        sentences, errors + (errors > 0 ? ", in " + place : ""));
    return 0;
  }
}
