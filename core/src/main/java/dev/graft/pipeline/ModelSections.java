package dev.graft.pipeline;

import dev.graft.error.ModelException;
import dev.graft.neural.Trunk;
import dev.graft.parse.profile.ParserLearner;
import dev.graft.stage.Profile;
import dev.graft.stage.Recipe;
import dev.graft.stage.UserRules;
import dev.graft.store.ModelFile;
import dev.graft.store.Section;
import dev.graft.store.SectionReader;
import dev.graft.store.SharedPart;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Which section of a {@link ModelFile} holds each part of a {@link Model}. */
final class ModelSections {
  private static final String ANCESTRY = "ancestry";
  private static final String RECIPE = "recipe";
  private static final String SPELLINGS = "spellings";
  private static final String ENCODER = "encoder";
  private static final String MEMORY = "memory";
  private static final String RULES = "rules";
  private static final String GATE = "gate";
  private static final String TRUNK = "trunk";

  /** The version of those but the gates, which have their own as the stages do. */
  private static final int VERSION = 1;

  private final String name;
  private final ModelFile file;
  private final Map<String, Section> unread;

  ModelSections(String name, ModelFile file) {
    this.name = name;
    this.file = file;
    unread = file.sections();
  }

  Model model() {
    List<Map<StageKind, StoredStage>> domains = new ArrayList<>();
    List<Gate> gates = new ArrayList<>();
    Section trunk = take(TRUNK, Trunk.VERSION);
    SharedPart part = trunk == null ? null : new SharedPart(trunk);
    for (int i = 0; i == 0 || unread.containsKey(title(GATE, i)); i++) {
      if (i == Model.MAX_DOMAINS) {
        throw new ModelException(
            name,
            ModelException.Reason.CORRUPT,
            "the model has more than " + Model.MAX_DOMAINS + " domains");
      }
      Map<StageKind, StoredStage> stages = new EnumMap<>(StageKind.class);
      stages.putAll(i == 0 ? Map.of() : domains.get(0));
      for (StageKind kind : StageKind.values()) {
        Section section = take(title(kind.toString(), i), kind.version);
        if (section != null) {
          section
              .open(name)
              .require(i == 0 || stages.containsKey(kind), "the source lacks a stage");
          Section whole =
              kind == StageKind.TOKENIZE
                  ? section
                  : new Section(section.version(), section.bytes(), part);
          stages.put(kind, new StoredStage(kind, name, whole));
        }
      }
      domains.add(stages);
      Section gate = take(title(GATE, i), Gate.VERSION);
      gates.add(gate == null ? Gate.EMPTY : gate.decode(name, Gate::read));
    }
    Section recipe = take(RECIPE, VERSION);
    Model.Shared shared =
        new Model.Shared(
            () -> recipe == null ? Recipe.of(profile()) : recipe.decode(name, Recipe::read),
            read(SPELLINGS, Spellings::read).orElse(Spellings.EMPTY),
            read(ANCESTRY, Provenance::readAll).orElse(List.of()),
            read(MEMORY, Memory::read).orElse(Memory.EMPTY),
            read(RULES, UserRules::read).orElse(UserRules.NONE));
    EncoderHandle encoder = read(ENCODER, EncoderHandle::read).orElse(null);
    if (!unread.isEmpty()) {
      throw new ModelException(
          name,
          ModelException.Reason.TOO_NEW,
          "the model has an unknown or newer part; upgrade Graft");
    }
    return new Model(domains, new Router(gates), shared, encoder, file);
  }

  /** Format 1 has no recipe, but its sections show which of the standard ones made it. */
  private Profile profile() {
    Section parser = file.sections().get(StageKind.PARSE.toString());
    if (file.sections().containsKey(ENCODER)) {
      return Profile.ENCODER;
    }
    return parser == null ? Profile.FAST : ParserLearner.profile(parser.open(name));
  }

  /** A section that is too new stays unread. */
  private @Nullable Section take(String title, int newest) {
    Section section = unread.get(title);
    return section == null || section.version() > newest ? null : unread.remove(title);
  }

  private <T> Optional<T> read(String title, Function<SectionReader, T> decoder) {
    return Optional.ofNullable(take(title, VERSION)).map(section -> section.decode(name, decoder));
  }

  static byte[] write(Model model) {
    Map<String, Section> sections = new LinkedHashMap<>();
    sections.put(ANCESTRY, Section.of(VERSION, out -> Provenance.writeAll(model.ancestry(), out)));
    sections.put(RECIPE, Section.of(VERSION, model.recipe()::write));
    sections.put(SPELLINGS, Section.of(VERSION, model.spellings()::write));
    if (!model.memory().equals(Memory.EMPTY)) {
      sections.put(MEMORY, Section.of(VERSION, model.memory()::write));
    }
    if (!model.rules().isEmpty()) {
      sections.put(RULES, Section.of(VERSION, model.rules()::write));
    }
    EncoderHandle encoder = model.encoder();
    if (encoder != null) {
      sections.put(ENCODER, Section.of(VERSION, encoder::write));
    }
    for (int i = 0; i < model.domains(); i++) {
      Gate gate = model.router().gates().get(i);
      sections.put(title(GATE, i), Section.of(gate.version(), gate::write));
      for (Map.Entry<StageKind, StoredStage> stage : model.domains.get(i).entrySet()) {
        if (i == 0 || !stage.getValue().equals(model.domains.get(0).get(stage.getKey()))) {
          Section section = stage.getValue().section();
          sections.put(title(stage.getKey().toString(), i), section);
          SharedPart part = section.shared();
          Section other = part == null ? null : sections.put(TRUNK, part.section());
          if (other != null && !other.equals(sections.get(TRUNK))) {
            throw new IllegalStateException("the stages share different trunks");
          }
        }
      }
    }
    return ModelFile.write(sections);
  }

  private static String title(String part, int domain) {
    return domain == 0 ? part : part + "." + domain;
  }
}
