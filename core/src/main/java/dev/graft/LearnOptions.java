package dev.graft;

import dev.graft.adapt.Method;
import dev.graft.error.UsageException;
import dev.graft.format.Input;
import dev.graft.job.Adapting;
import dev.graft.job.Learning;
import dev.graft.learn.Settings;
import dev.graft.pipeline.Model;
import dev.graft.pipeline.PipelineTrainer;
import dev.graft.pipeline.StageKind;
import dev.graft.stage.Profile;
import dev.graft.stage.Training;
import dev.graft.text.Sentence;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The options of {@code graft train} and {@code graft adapt}. */
public final class LearnOptions extends Options<LearnOptions> {
  private final Map<String, Double> settings = new HashMap<>();
  private long seed = 1;
  private boolean checked;
  private @Nullable Profile profile;
  private @Nullable Method method;
  private @Nullable Data dev;
  private @Nullable Data source;
  private @Nullable Data raw;
  private @Nullable String licence;
  private @Nullable Path frames;
  private @Nullable Path terms;
  private @Nullable Path encoder;

  @Override
  LearnOptions self() {
    return this;
  }

  /** The seed of all randomness. Default: 1. */
  public LearnOptions seed(long value) {
    seed = value;
    return this;
  }

  /** Changes a setting; {@code graft info --settings} lists them. */
  public LearnOptions set(String name, double value) {
    new Settings(Map.of(name, value)).check(StageKind.settings());
    settings.put(name, value);
    return this;
  }

  /** Held-out sentences for early stopping. */
  public LearnOptions dev(Data data) {
    dev = data;
    return this;
  }

  /** PropBank frame files, as a folder or a {@code .tar.gz}. */
  public LearnOptions frames(Path path) {
    frames = path;
    return this;
  }

  /** Time and place words for the desr profile. */
  public LearnOptions terms(Path file) {
    terms = file;
    return this;
  }

  /** Learns also the selected sentences that nobody changed, because all of them were read. */
  public LearnOptions checked(boolean on) {
    checked = on;
    return this;
  }

  /** A note on credit and licence to keep in the model. */
  public LearnOptions licence(String note) {
    licence = note;
    return this;
  }

  /** Training only: "fast", "accurate", "desr" or "encoder". Default: "fast". */
  public LearnOptions profile(String name) {
    profile = Profile.named(name);
    return this;
  }

  /** Training only: the encoder profile, with the pretrained encoder in this folder. */
  public LearnOptions encoder(Path folder) {
    encoder = folder;
    return this;
  }

  /** Adaptation only: a name that {@code --method} takes. Default: "gated". */
  public LearnOptions method(String name) {
    method = Method.named(name);
    return this;
  }

  /** Adaptation only: the source domain's annotation, to mix in. */
  public LearnOptions source(Data data) {
    source = data;
    return this;
  }

  /** Adaptation only: unlabelled text of the domain, from which the tagger learns new words. */
  public LearnOptions raw(Data data) {
    raw = data;
    return this;
  }

  Model train(Data data) {
    if (method != null || source != null || raw != null) {
      throw new UsageException("method, source and raw are options of adapt, not of train");
    }
    return Learning.licensed(
        PipelineTrainer.train(target(data), read(dev), stages, training()), licence);
  }

  Model adapt(Model model, Data target) {
    if (profile != null || encoder != null) {
      throw new UsageException("an adapted model keeps its prior's profile and encoder");
    }
    Method chosen = Objects.requireNonNullElse(method, Method.GATED);
    PipelineTrainer.Data data = new PipelineTrainer.Data(target(target), read(source), read(dev));
    Adapting job = new Adapting(model, chosen, data, stages, training());
    Data text = raw;
    if (text != null) {
      job.readRaw(() -> text.batches("raw text", progress));
    }
    return Learning.licensed(job.run(), licence);
  }

  private List<Sentence> target(Data data) {
    return Learning.accepted(read(data), checked);
  }

  private static List<Sentence> read(@Nullable Data data) {
    return data == null ? List.of() : Learning.required(data.toString(), data.all());
  }

  private Training training() {
    Training training = new Training(seed, threads, new Settings(settings), progress, frames);
    return Learning.profiled(
        training.withTerms(terms == null ? null : Input.of(terms)), profile, encoder);
  }
}
