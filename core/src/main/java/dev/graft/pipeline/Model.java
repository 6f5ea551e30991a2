package dev.graft.pipeline;

import dev.graft.error.GraftException;
import dev.graft.error.UsageException;
import dev.graft.format.Failures;
import dev.graft.format.Input;
import dev.graft.format.Output;
import dev.graft.stage.Stage;
import dev.graft.text.Sentence;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.UnaryOperator;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/**
 * Trained stages and where they came from. Immutable, and safe to share between threads.
 *
 * <p>So that it forgets nothing, an adapted model keeps its source's stages beside those of each
 * target domain. A {@link Pipeline} sends each text to the domain that it is most like.
 */
public final class Model {
  public static final Model EMPTY =
      new Model(List.of(new Domain(Gate.EMPTY, Map.of())), Spellings.EMPTY, List.of(), null);

  /** Each costs every sentence a pass over its words, and a megabyte however small its section. */
  static final int MAX_DOMAINS = 64;

  /** The source's gate serves only for its word counts. Stages that are alike are shared. */
  record Domain(Gate gate, Map<StageKind, StoredStage> stages) {}

  /** The source first, and the one that was adapted most recently last. */
  private final List<Domain> domains;

  private final Spellings spellings;
  private final List<Provenance> ancestry;
  private final @Nullable Encoding encoding;

  Model(
      List<Domain> domains,
      Spellings spellings,
      List<Provenance> ancestry,
      @Nullable Encoding encoding) {
    this.encoding = encoding;
    this.domains = List.copyOf(domains);
    this.spellings = spellings;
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
    return Bundled.EN.load();
  }

  /** Reads a model; messages call it {@code name}. */
  public static Model read(String name, InputStream in) throws IOException {
    return ModelSections.read(name, in);
  }

  public Set<StageKind> stages() {
    return Collections.unmodifiableSet(newest().stages.keySet());
  }

  /** A stage of the newest domain, which the model must have. */
  public Stage stage(StageKind kind) {
    return stored(kind).get();
  }

  private StoredStage stored(StageKind kind) {
    StoredStage stage = newest().stages.get(kind);
    if (stage == null) {
      throw new GraftException("the model has no " + kind + " stage; its stages are " + stages());
    }
    return stage;
  }

  /** The pretrained encoder that the stages read, in a model of the encoder profile. */
  public @Nullable Encoding encoding() {
    return encoding;
  }

  /** This model with its encoder in a folder, which is checked now. Null changes nothing. */
  public Model withEncoder(@Nullable Path folder) {
    if (folder == null) {
      return this;
    }
    if (encoding == null) {
      throw new UsageException(
          "the model takes no --encoder; only one that was trained with --profile encoder does");
    }
    Encoding found = encoding.at(folder);
    found.encoder();
    return with(found);
  }

  /** Opens now what a first use would, so that a fault stops a long job at its start. */
  public void open() {
    stages().forEach(this::stage);
    if (encoding != null) {
      encoding.encoder();
    }
  }

  /** This model with another way to its encoder; a model that has none stays as it is. */
  public Model withEncoding(UnaryOperator<Encoding> change) {
    return encoding == null ? this : with(change.apply(encoding));
  }

  /**
   * The sentences with the vectors that the stages read, if any. A {@link Pipeline} sees to that
   * itself: this is for a job that calls stages directly, or goes over the same sentences often.
   */
  public List<Sentence> encode(List<Sentence> sentences, int threads) {
    return encoding == null ? sentences : encoding.encode(sentences, threads);
  }

  Model with(Encoding changed) {
    return new Model(domains, spellings, ancestry, changed);
  }

  /** The runs that made this model, oldest first. */
  public List<Provenance> ancestry() {
    return ancestry;
  }

  /** A model of the newest domain alone, with this stage added or replaced. */
  public Model with(StageKind kind, Stage stage) {
    Map<StageKind, StoredStage> changed = copy(newest().stages);
    changed.put(kind, new StoredStage(stage));
    return new Model(
        List.of(new Domain(domains.get(0).gate, changed)), spellings, ancestry, encoding);
  }

  /** A model of one of these stages, in every domain. */
  public Model only(StageKind kind) {
    List<Domain> changed = new ArrayList<>();
    for (int i = 0; i < domains.size(); i++) {
      changed.add(new Domain(domains.get(i).gate, Map.of(kind, domain(i).stored(kind))));
    }
    return new Model(changed, spellings, ancestry, encoding);
  }

  /** A model of the newest domain alone, which counts these sentences as its source's too. */
  public Model trainedOn(List<Sentence> data) {
    Gate gate = new Gate(sourceWords().plus(data), 0);
    return new Model(
        List.of(new Domain(gate, newest().stages)), spellings.plus(data), ancestry, encoding);
  }

  /** The words of the data that the source's stages learnt from. */
  public WordCounts sourceWords() {
    return domains.get(0).gate.words();
  }

  /** Whether any domain's data had this run of letters, as far as its hash tells. */
  public boolean hasSeen(String word) {
    return domains.stream().anyMatch(domain -> domain.gate.words().count(word) > 0);
  }

  /** How the source's data spells its words. */
  public Spellings spellings() {
    return spellings;
  }

  /** The number of domains, the source among them. */
  public int domains() {
    return domains.size();
  }

  /** One domain's stages as a model of their own, for any text. The source is domain 0. */
  public Model domain(int index) {
    return new Model(
        List.of(new Domain(domains.get(0).gate, domains.get(index).stages)),
        spellings,
        ancestry,
        encoding);
  }

  /** The domain whose stages annotate a sentence. */
  public int domainOf(Sentence sentence) {
    return route(action -> WordCounts.forEachBucket(sentence, action));
  }

  /** The domain whose tokenizer splits a piece of raw text. */
  int domainOf(String text) {
    return route(action -> WordCounts.forEachBucket(text, action));
  }

  /**
   * A model that keeps this one's other domains, and has an adaptation of one for text like {@code
   * data}. Adapting the source adds a domain, and adapting any other replaces it.
   */
  public Model withAdapted(int domain, Model adapted, List<Sentence> data) {
    if (domain == 0 && domains.size() == MAX_DOMAINS) {
      throw new GraftException(
          "the model already has "
              + MAX_DOMAINS
              + " domains, the most it can hold; start from an earlier model");
    }
    List<Domain> changed = new ArrayList<>(domains);
    Gate gate = domain == 0 ? Gate.EMPTY : changed.remove(domain).gate;
    changed.add(new Domain(gate.plus(data, sourceWords()), adapted.newest().stages));
    return new Model(changed, spellings, ancestry, encoding);
  }

  private int route(Consumer<IntConsumer> text) {
    int best = 0;
    double highest = 0;
    for (int i = 1; i < domains.size(); i++) {
      double margin = domains.get(i).gate.margin(text, sourceWords());
      if (margin >= highest) {
        best = i;
        highest = margin;
      }
    }
    return best;
  }

  private Domain newest() {
    return domains.get(domains.size() - 1);
  }

  static Map<StageKind, StoredStage> copy(Map<StageKind, StoredStage> stages) {
    Map<StageKind, StoredStage> copy = new EnumMap<>(StageKind.class);
    copy.putAll(stages);
    return copy;
  }

  /** A model whose ancestry ends with this run. */
  public Model after(Provenance run) {
    List<Provenance> longer = new ArrayList<>(ancestry);
    longer.add(run);
    return new Model(domains, spellings, longer, encoding);
  }

  /** The SHA-256 of the model's file. */
  public String hash() {
    return DigestUtils.sha256Hex(toBytes());
  }

  /** Writes the file whole, or not at all. */
  public void save(Path file) {
    try (Output out = Output.to(file)) {
      out.write(toBytes());
      out.commit();
    }
  }

  public byte[] toBytes() {
    return ModelSections.write(domains, spellings, ancestry, encoding);
  }
}
