package dev.graft.pipeline;

import dev.graft.error.GraftException;
import dev.graft.error.ModelException;
import dev.graft.format.Failures;
import dev.graft.format.Input;
import dev.graft.format.Output;
import dev.graft.stage.Stage;
import dev.graft.store.ModelFile;
import dev.graft.store.SectionReader;
import dev.graft.store.SectionWriter;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Trained stages and where they came from. Immutable, and safe to share between threads. */
public final class Model {
  public static final Model EMPTY = new Model(new EnumMap<>(StageKind.class), List.of());

  private static final String ANCESTRY = "ancestry";
  private static final String BUNDLED = "/dev/graft/models/en.graft";

  private final EnumMap<StageKind, Stage> stages;
  private final List<Provenance> ancestry;

  private Model(EnumMap<StageKind, Stage> stages, List<Provenance> ancestry) {
    this.stages = stages;
    this.ancestry = List.copyOf(ancestry);
  }

  /** Opens a model file, gzipped or not. */
  public static Model load(Path file) {
    try (InputStream in = Input.of(file).bytes()) {
      return read(file.toString(), in);
    } catch (IOException e) {
      throw Failures.cannot("read", file.toString(), e);
    }
  }

  /** The English model, from the {@code graft-model-en} artifact. */
  public static Model bundled() {
    try (InputStream in = Model.class.getResourceAsStream(BUNDLED)) {
      if (in == null) {
        throw new GraftException("the English model, graft-model-en, is not on the class path");
      }
      return read("the bundled model", in);
    } catch (IOException e) {
      throw Failures.cannot("read", "the bundled model", e);
    }
  }

  /** Reads a model; messages call it {@code name}. */
  public static Model read(String name, InputStream in) throws IOException {
    EnumMap<StageKind, Stage> stages = new EnumMap<>(StageKind.class);
    List<Provenance> ancestry = new ArrayList<>();
    Map<String, SectionReader> sections = ModelFile.read(name, in);
    SectionReader history = sections.remove(ANCESTRY);
    if (history != null) {
      for (int left = history.readCount(Integer.BYTES); left > 0; left--) {
        ancestry.add(Provenance.read(history));
      }
    }
    for (StageKind kind : StageKind.values()) {
      SectionReader section = sections.remove(kind.toString());
      if (section != null) {
        stages.put(kind, kind.learner().read(section));
      }
    }
    if (!sections.isEmpty()) {
      throw new ModelException(
          name, ModelException.Reason.TOO_NEW, "the model has an unknown part; upgrade Graft");
    }
    return new Model(stages, ancestry);
  }

  public Set<StageKind> stages() {
    return Collections.unmodifiableSet(stages.keySet());
  }

  /** A stage, which the model must have. */
  public Stage stage(StageKind kind) {
    Stage stage = stages.get(kind);
    if (stage == null) {
      throw new GraftException("the model has no " + kind + " stage; its stages are " + stages());
    }
    return stage;
  }

  /** The runs that made this model, oldest first. */
  public List<Provenance> ancestry() {
    return ancestry;
  }

  /** A model with this stage added or replaced. */
  public Model with(StageKind kind, Stage stage) {
    EnumMap<StageKind, Stage> changed = new EnumMap<>(stages);
    changed.put(kind, stage);
    return new Model(changed, ancestry);
  }

  /** A model whose ancestry ends with this run. */
  public Model after(Provenance run) {
    List<Provenance> longer = new ArrayList<>(ancestry);
    longer.add(run);
    return new Model(stages, longer);
  }

  /** The SHA-256 of the model's file. */
  public String hash() {
    return Provenance.sha256(toBytes());
  }

  /** Writes the file whole, or not at all. */
  public void save(Path file) {
    try (Output out = Output.to(file)) {
      out.write(toBytes());
      out.commit();
    }
  }

  public byte[] toBytes() {
    Map<String, byte[]> sections = new LinkedHashMap<>();
    SectionWriter history = new SectionWriter();
    history.writeInt(ancestry.size());
    ancestry.forEach(run -> run.write(history));
    sections.put(ANCESTRY, history.toBytes());
    stages.forEach(
        (kind, stage) -> {
          SectionWriter out = new SectionWriter();
          stage.write(out);
          sections.put(kind.toString(), out.toBytes());
        });
    return ModelFile.write(sections);
  }
}
