package dev.graft.job;

import dev.graft.error.GraftException;
import dev.graft.error.UsageException;
import dev.graft.pipeline.Model;
import dev.graft.pipeline.Provenance;
import dev.graft.pipeline.Unchecked;
import dev.graft.stage.Profile;
import dev.graft.stage.Training;
import dev.graft.text.Sentence;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The first and last steps of every job that makes a model. */
public final class Learning {
  private Learning() {}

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
    return training.with(named == null ? implied : named).withEncoder(encoder);
  }

  /** The model with a note on credit and licence, if there is one. */
  public static Model licensed(Model model, @Nullable String licence) {
    return licence == null
        ? model
        : model.after(new Provenance(List.of()).with("licence", licence));
  }
}
