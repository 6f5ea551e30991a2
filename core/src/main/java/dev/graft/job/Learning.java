package dev.graft.job;

import dev.graft.encode.Encoders;
import dev.graft.error.GraftException;
import dev.graft.error.UsageException;
import dev.graft.pipeline.Model;
import dev.graft.pipeline.PipelineTrainer;
import dev.graft.pipeline.Provenance;
import dev.graft.pipeline.StageKind;
import dev.graft.pipeline.Unchecked;
import dev.graft.stage.Dataset;
import dev.graft.stage.Method;
import dev.graft.stage.Profile;
import dev.graft.stage.Recipe;
import dev.graft.stage.Training;
import dev.graft.text.Sentence;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Trains a model as {@code graft train} does, and has the steps that all jobs which learn share.
 */
public final class Learning {
  private Learning() {}

  /** Trains these stages from nothing, or if none is named all that the data has labels for. */
  public static Model train(
      List<Sentence> data, List<Sentence> dev, Set<StageKind> named, Training training) {
    Set<StageKind> stages = PipelineTrainer.choose(named, EnumSet.allOf(StageKind.class), data);
    Recipe recipe = training.recipe();
    Model empty =
        Model.empty(recipe, recipe.readsEncoder() ? Encoders.open(training.encoder()) : null);
    Model trained =
        PipelineTrainer.fit(
            empty, Method.TARGET_ONLY, new Dataset(data, List.of(), dev), stages, training);
    return empty
        .withDomain(0, trained, data)
        .after(
            Provenance.of("train", stages, training).withData("data", data).withData("dev", dev));
  }

  /** What the named input holds, which must be something. */
  public static List<Sentence> required(String name, List<Sentence> sentences) {
    if (sentences.isEmpty()) {
      throw new GraftException(name + ": there are no sentences to learn from");
    }
    return sentences;
  }

  /** The sentences without their "unchecked" marks, if somebody has checked them all. */
  public static List<Sentence> accepted(List<Sentence> sentences, boolean checked) {
    return checked ? sentences.stream().map(Unchecked::accept).toList() : sentences;
  }

  /** A run of the named profile. Without one, an encoder's folder means the encoder profile. */
  public static Training profiled(
      Training training, @Nullable Profile named, @Nullable Path encoder) {
    Profile implied = encoder == null ? Profile.FAST : Profile.ENCODER;
    if (encoder != null && named != null && named != implied) {
      throw new UsageException("--encoder serves only --profile encoder");
    }
    return training.with(Recipe.of(named == null ? implied : named)).withEncoder(encoder);
  }

  /** The model with a note on credit and licence, if there is one. */
  public static Model licensed(Model model, @Nullable String licence) {
    return licence == null
        ? model
        : model.after(new Provenance(List.of()).with("licence", licence));
  }
}
