package dev.graft.cli.options;

import dev.graft.cli.report.ConsoleProgress;
import dev.graft.encode.Encoders;
import dev.graft.encode.UserCache;
import dev.graft.error.GraftException;
import dev.graft.job.Defaults;
import dev.graft.learn.Progress;
import dev.graft.pipeline.Bundled;
import dev.graft.pipeline.EncoderHandle;
import dev.graft.pipeline.Model;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which model a command starts from. */
public final class ModelOptions {
  private static @Nullable Model defaultModel;

  @Option(
      names = {"-m", "--model"},
      paramLabel = "MODEL",
      description =
          "Model file, en, en-large or en-xl. Default: en-large for select and adapt, where it can run; else en, the fast English model.")
  private @Nullable Path file;

  @Option(
      names = "--encoder",
      paramLabel = "NAME",
      description =
          "The model's encoder: its folder, or its name on Hugging Face if it is yet to be downloaded.")
  private @Nullable Path encoder;

  /**
   * Starts to open the default model if a call plainly needs all of it. That takes about as long as
   * reading the options.
   */
  public static void anticipate(String[] args) {
    boolean needed = args.length > 0 && args[0].equals("annotate");
    for (String arg : args) {
      needed &= !arg.startsWith("-m") && !arg.startsWith("--model") && !arg.startsWith("--stages");
    }
    if (needed) {
      Thread opener =
          new Thread(
              () -> {
                try {
                  defaultModel().open();
                } catch (GraftException | OutOfMemoryError e) {
                  // The command meets the same failure, and reports it.
                }
              });
      opener.setDaemon(true);
      opener.start();
    }
  }

  private static synchronized Model defaultModel() {
    if (defaultModel == null) {
      defaultModel = Model.bundled();
    }
    return defaultModel;
  }

  public Model load() {
    return located(file == null ? defaultModel() : Bundled.orFile(file, new ConsoleProgress()));
  }

  private Model located(Model model) {
    if (encoder != null && model.encoder() != null) {
      // Opened here, a download shows its progress.
      Encoders.open(encoder, new ConsoleProgress());
    }
    return model.withEncoder(encoder);
  }

  /** For a job that spends an annotator's time, which the more accurate model saves. */
  public Model loadBest(Progress progress) {
    return file != null ? load() : located(Defaults.start(progress));
  }

  /** For a job that will see the same text again: an encoder's vectors are kept on disk. */
  public static Model cached(Model model) {
    return model.mapEncoder(own -> own.wrapped(UserCache::around));
  }

  /** Another model of such a job. It takes {@code --encoder} if it has the same encoder. */
  public Model loadCached(Path other, Model main) {
    EncoderHandle shared = main.encoder();
    return Bundled.orFile(other, new ConsoleProgress())
        .mapEncoder(
            own ->
                shared != null && shared.hash().equals(own.hash())
                    ? shared
                    : own.wrapped(UserCache::around));
  }

  /** Whether the call says anything about the model. */
  public boolean isGiven() {
    return file != null || encoder != null;
  }

  public @Nullable Path file() {
    return file;
  }

  public @Nullable Path encoder() {
    return encoder;
  }
}
