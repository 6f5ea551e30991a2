package dev.graft.pipeline;

import dev.graft.error.ModelException;
import dev.graft.pipeline.Model.Domain;
import dev.graft.store.ModelFile;
import dev.graft.store.SectionReader;
import dev.graft.store.SectionWriter;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Which section of a {@link ModelFile} holds each part of a {@link Model}. */
final class ModelSections {
  private static final String ANCESTRY = "ancestry";
  private static final String SPELLINGS = "spellings";
  private static final String ENCODER = "encoder";
  private static final String GATE = "gate";

  private ModelSections() {}

  static Model read(String name, InputStream in) throws IOException {
    List<Provenance> ancestry = new ArrayList<>();
    Map<String, SectionReader> sections = ModelFile.read(name, in);
    SectionReader history = sections.remove(ANCESTRY);
    if (history != null) {
      for (int left = history.readCount(Integer.BYTES); left > 0; left--) {
        ancestry.add(Provenance.read(history));
      }
    }
    List<Domain> domains = new ArrayList<>();
    for (int i = 0; i == 0 || sections.containsKey(section(GATE, i)); i++) {
      if (i == Model.MAX_DOMAINS) {
        throw new ModelException(
            name,
            ModelException.Reason.CORRUPT,
            "the model has more than " + Model.MAX_DOMAINS + " domains");
      }
      Map<StageKind, StoredStage> stages = Model.copy(i == 0 ? Map.of() : domains.get(0).stages());
      for (StageKind kind : StageKind.values()) {
        SectionReader section = sections.remove(section(kind.toString(), i));
        if (section != null) {
          section.require(i == 0 || stages.containsKey(kind), "the source lacks a stage");
          stages.put(kind, new StoredStage(kind, section));
        }
      }
      SectionReader gate = sections.remove(section(GATE, i));
      domains.add(new Domain(gate == null ? Gate.EMPTY : gate.readWhole(Gate::read), stages));
    }
    SectionReader letters = sections.remove(SPELLINGS);
    Spellings spellings = letters == null ? Spellings.EMPTY : letters.readWhole(Spellings::read);
    SectionReader encoder = sections.remove(ENCODER);
    Encoding encoding = encoder == null ? null : encoder.readWhole(Encoding::read);
    if (!sections.isEmpty()) {
      throw new ModelException(
          name, ModelException.Reason.TOO_NEW, "the model has an unknown part; upgrade Graft");
    }
    return new Model(domains, spellings, ancestry, encoding);
  }

  static byte[] write(
      List<Domain> domains,
      Spellings spellings,
      List<Provenance> ancestry,
      @Nullable Encoding encoding) {
    Map<String, byte[]> sections = new LinkedHashMap<>();
    SectionWriter history = new SectionWriter();
    history.writeInt(ancestry.size());
    ancestry.forEach(run -> run.write(history));
    sections.put(ANCESTRY, history.toBytes());
    SectionWriter letters = new SectionWriter();
    spellings.write(letters);
    sections.put(SPELLINGS, letters.toBytes());
    if (encoding != null) {
      SectionWriter encoder = new SectionWriter();
      encoding.write(encoder);
      sections.put(ENCODER, encoder.toBytes());
    }
    for (int i = 0; i < domains.size(); i++) {
      SectionWriter gate = new SectionWriter();
      domains.get(i).gate().write(gate);
      sections.put(section(GATE, i), gate.toBytes());
      for (Map.Entry<StageKind, StoredStage> stage : domains.get(i).stages().entrySet()) {
        if (i == 0 || !stage.getValue().equals(domains.get(0).stages().get(stage.getKey()))) {
          sections.put(section(stage.getKey().toString(), i), stage.getValue().toBytes());
        }
      }
    }
    return ModelFile.write(sections);
  }

  private static String section(String part, int domain) {
    return domain == 0 ? part : part + "." + domain;
  }
}
