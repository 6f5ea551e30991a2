package dev.graft.pipeline;

import static java.util.Objects.requireNonNull;

import dev.graft.error.GraftException;
import dev.graft.format.Failures;
import dev.graft.learn.Progress;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** The models that come with Graft, each in an artifact of its own. */
public enum Bundled {
  EN("en"),
  EN_LARGE("en-large"),
  EN_XL("en-xl");

  /** The encoder of {@link #EN_XL}, which is too large to come with it. */
  public static final String XL_ENCODER = "FacebookAI/roberta-base";

  private static final Map<Bundled, List<Provenance>> ANCESTRIES = new ConcurrentHashMap<>();

  private final String id;

  Bundled(String id) {
    this.id = id;
  }

  public static Optional<Bundled> named(String name) {
    return Arrays.stream(values()).filter(model -> model.id.equals(name)).findFirst();
  }

  /** What {@code -m} names: a file if there is one, or else a bundled model. */
  public static Model orFile(Path path) {
    return orFile(path, Progress.NONE);
  }

  /** The same, with a listener for the download that naming {@code en-xl} permits. */
  public static Model orFile(Path path, Progress progress) {
    return named(path.toString())
        .filter(model -> !Files.isRegularFile(path))
        .map(model -> model.load(progress))
        .orElseGet(() -> Model.load(path));
  }

  public boolean isPresent() {
    return Bundled.class.getResource(resource()) != null;
  }

  /** Whether a model is this one, or was adapted from it. */
  public boolean isAncestorOf(Model model) {
    return isPresent()
        && !model.ancestry().isEmpty()
        && model.ancestry().get(0).equals(ancestry().get(0));
  }

  /** The runs that made it, for which it is read only once. */
  public List<Provenance> ancestry() {
    return ANCESTRIES.computeIfAbsent(this, own -> own.load().ancestry());
  }

  /** The large model, if it is here and this platform can run its encoder. */
  public static Optional<Model> large() {
    try {
      Model large = EN_LARGE.load();
      requireNonNull(large.encoder()).open();
      return Optional.of(large);
    } catch (GraftException e) {
      return Optional.empty();
    }
  }

  public Model load() {
    return load(Progress.NONE);
  }

  private Model load(Progress progress) {
    String name = "the bundled model " + id;
    try (InputStream in = Bundled.class.getResourceAsStream(resource())) {
      if (in == null) {
        throw new GraftException(
            name + " needs dev.graft:graft-model-" + id + " on the class path");
      }
      Model model = Model.read(name, in);
      return this == EN_XL ? model.mapEncoder(own -> own.downloading(progress)) : model;
    } catch (IOException e) {
      throw Failures.cannot("read", name, e);
    }
  }

  private String resource() {
    return "/dev/graft/models/" + id + ".graft";
  }

  @Override
  public String toString() {
    return id;
  }
}
