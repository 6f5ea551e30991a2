package dev.graft.spark;

import dev.graft.error.GraftException;
import dev.graft.pipeline.Model;
import java.io.IOException;
import java.util.concurrent.Callable;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What all jobs do: run a model over documents into a new folder, and report the bad ones. */
abstract class SparkJob implements Callable<Integer> {
  @Mixin private InputPaths inputs = new InputPaths();

  @Option(
      names = {"-m", "--model"},
      paramLabel = "MODEL",
      description =
          "Model file, en, en-large or en-xl. Default: en-large for select, where it can run; else en.")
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

  @Option(
      names = "--max-errors",
      paramLabel = "N",
      description = "Succeed with up to N documents or sentences left out. Default: 0.")
  private long maxErrors;

  /** Returns the number of sentences that were read. */
  abstract long run(InputPaths.Opened input, SharedModel shared, OutputFolder folder)
      throws IOException;

  /** Whether tasks may share a large file. */
  boolean slicesFiles() {
    return true;
  }

  Model usualModel() {
    return Model.bundled();
  }

  @Override
  public Integer call() throws IOException {
    JavaSparkContext spark =
        JavaSparkContext.fromSparkContext(
            SparkContext.getOrCreate(new SparkConf().setIfMissing("spark.app.name", "graft")));
    InputPaths.Opened input = inputs.open(spark, slicesFiles());
    OutputFolder folder = OutputFolder.fresh(spark, output, input.listing().restricted);
    byte[] file =
        model == null
            ? usualModel().toBytes()
            : SharedModel.read(model, spark.hadoopConfiguration());
    long sentences = run(input, SharedModel.of(spark, file, encoder), folder);
    folder.record(input.listing().leftOut);
    long errors = folder.countErrors();
    String place = output + "/" + OutputFolder.ERRORS;
    if (errors > 0 && (sentences == 0 || errors > maxErrors)) {
      folder.markFailed();
      throw new GraftException(
          sentences == 0
              ? "no document could be read; see " + place
              : "documents or sentences left out: %d, in %s. The rest is in %s; --max-errors %d would accept that"
                  .formatted(errors, place, output, errors));
    }
    System.err.printf(
        "graft: %d sentences; left out: %s%n",
        sentences, errors + (errors > 0 ? ", in " + place : ""));
    return 0;
  }
}
