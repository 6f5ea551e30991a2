package dev.graft.job;

import dev.graft.encode.Encoders;
import dev.graft.error.GraftException;
import dev.graft.error.UsageException;
import dev.graft.format.Annotation;
import dev.graft.pipeline.Grounding;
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
import java.util.function.Supplier;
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
        Model.empty(
            recipe,
            recipe.readsEncoder() ? Encoders.open(training.encoder(), training.progress()) : null);
    Model trained =
        PipelineTrainer.fit(
            empty, Method.TARGET_ONLY, new Dataset(data, List.of(), dev), stages, training);
    return empty
        .withDomain(0, trained, data)
        .after(
            Provenance.of("train", stages, training).withData("data", data).withData("dev", dev));
  }

  /**
   * The same for data that may have spans, whose tokens and trees the supplier gives. If it has
   * nothing else, the new model takes that one's earlier stages too, or it could not read text.
   */
  public static Model train(
      Annotation data,
      Annotation dev,
      Supplier<Model> supplier,
      Set<StageKind> named,
      Training training) {
    if (data.texts().isEmpty() || !data.sentences().isEmpty() || !named.isEmpty()) {
      return train(
          grounded(data, supplier, training), grounded(dev, supplier, training), named, training);
    }
    Model model = supplier.get();
    Dataset all = grounded(data, Annotation.NONE, dev, model, training);
    Set<StageKind> roles = Set.of(StageKind.SRL);
    training
        .progress()
        .note("the data has only spans, so the model keeps the stages that supplied their trees");
    return PipelineTrainer.fit(
            model.domain(model.domains() - 1), Method.TARGET_ONLY, all, roles, training)
        .after(
            Provenance.of("train", roles, training)
                .with("parent", model.hash())
                .withData("data", all.train()));
  }

  /** Annotation as sentences. Any spans get their tokens and trees from the model. */
  public static List<Sentence> grounded(Annotation data, Supplier<Model> model, Training training) {
    return Grounding.sentences(data, model, training.threads(), training.progress());
  }

  /** The same for all that a run learns from. */
  public static Dataset grounded(
      Annotation train, Annotation source, Annotation dev, Model model, Training training) {
    return new Dataset(
        grounded(train, () -> model, training),
        grounded(source, () -> model, training),
        grounded(dev, () -> model, training));
  }

  /** What the named input holds, which must be something. */
  public static Annotation required(String name, Annotation data) {
    if (data.isEmpty()) {
      throw new GraftException(name + ": there are no sentences to learn from");
    }
    return data;
  }

  /** The sentences without their "unchecked" marks, if somebody has checked them all. */
  public static Annotation accepted(Annotation data, boolean checked) {
    return checked
        ? new Annotation(data.sentences().stream().map(Unchecked::accept).toList(), data.texts())
        : data;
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
