package dev.graft.pipeline;

import dev.graft.encode.WordEncoder;
import dev.graft.error.GraftException;
import dev.graft.error.UsageException;
import dev.graft.format.Failures;
import dev.graft.format.Input;
import dev.graft.format.Output;
import dev.graft.learn.Workers;
import dev.graft.stage.Recipe;
import dev.graft.stage.Stage;
import dev.graft.stage.UserRules;
import dev.graft.store.ModelFile;
import dev.graft.text.Sentence;
import dev.graft.tokenize.PlainWords;
import dev.graft.tokenize.Tokenizer;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/**
 * Trained stages and where they came from. Immutable, and safe to share between threads.
 *
 * <p>So that it forgets nothing, an adapted model keeps its source's stages beside those of each
 * target domain. Its {@link Router} chooses among them.
 */
public final class Model {
  /** Each costs every sentence a pass over its words, and a megabyte however small its section. */
  static final int MAX_DOMAINS = 64;

  /**
   * What all domains share.
   *
   * @param recipe gives it when a job first needs it
   * @param ancestry the runs that made the model, oldest first
   */
  record Shared(
      Supplier<Recipe> recipe,
      Spellings spellings,
      List<Provenance> ancestry,
      Memory memory,
      UserRules rules) {
    Shared with(Memory changed) {
      return new Shared(recipe, spellings, ancestry, changed, rules);
    }
  }

  /** The source's stages first, and the newest domain's last. Those that are alike are shared. */
  final List<Map<StageKind, StoredStage>> domains;

  private final Router router;
  private final Shared shared;
  private final @Nullable EncoderHandle encoder;

  /** The file that it was read from, as long as it is unchanged. */
  private final @Nullable ModelFile file;

  Model(
      List<Map<StageKind, StoredStage>> domains,
      Router router,
      Shared shared,
      @Nullable EncoderHandle encoder,
      @Nullable ModelFile file) {
    this.domains = List.copyOf(domains);
    this.router = router;
    this.shared = shared;
    this.encoder = encoder;
    this.file = file;
  }

  /** A model without stages, which needs an encoder if its recipe reads one. */
  public static Model empty(Recipe recipe, @Nullable WordEncoder encoder) {
    Shared shared =
        new Shared(() -> recipe, Spellings.EMPTY, List.of(), Memory.EMPTY, UserRules.NONE);
    EncoderHandle handle = encoder == null ? null : EncoderHandle.of(encoder);
    return new Model(List.of(Map.of()), Router.EMPTY, shared, handle, null);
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
    return new ModelSections(name, ModelFile.read(name, in)).model();
  }

  public Set<StageKind> stages() {
    return Collections.unmodifiableSet(newest().keySet());
  }

  /** A stage of the newest domain, which the model must have. */
  public Stage stage(StageKind kind) {
    return stored(newest(), kind).get();
  }

  private StoredStage stored(Map<StageKind, StoredStage> domain, StageKind kind) {
    StoredStage stage = domain.get(kind);
    if (stage == null) {
      throw new GraftException("the model has no " + kind + " stage; its stages are " + stages());
    }
    return stage;
  }

  private Map<StageKind, StoredStage> newest() {
    return domains.get(domains.size() - 1);
  }

  public Recipe recipe() {
    return shared.recipe.get();
  }

  public Router router() {
    return router;
  }

  /** The runs that made this model, oldest first. */
  public List<Provenance> ancestry() {
    return shared.ancestry;
  }

  /** The language that a run has recorded, or English for a bundled model's line; else null. */
  public @Nullable String language() {
    return ancestry().stream()
        .flatMap(run -> run.facts().stream())
        .filter(fact -> fact.name().equals(Provenance.LANGUAGE))
        .map(Provenance.Fact::value)
        .reduce((earlier, later) -> later)
        .orElseGet(
            () ->
                Stream.of(Bundled.values()).anyMatch(own -> own.isAncestorOf(this))
                    ? "English"
                    : null);
  }

  /** The corrections that overrule its stages. */
  public Memory memory() {
    return shared.memory;
  }

  public Model with(Memory memory) {
    return new Model(domains, router, shared.with(memory), encoder, null);
  }

  /** What its users have laid down, which overrules its stages and its memory. */
  public UserRules rules() {
    return shared.rules;
  }

  /** This model with some more of those. */
  public Model plus(UserRules more) {
    Shared grown = new Shared(shared.recipe, spellings(), ancestry(), memory(), rules().plus(more));
    return more.isEmpty() ? this : new Model(domains, router, grown, encoder, null);
  }

  /**
   * A sentence as the stages are to see it, or the very same one if that is no different. It is the
   * source's tokenizer that knows the normal form.
   */
  public Sentence normalised(Sentence sentence) {
    StoredStage tokenizer = domains.get(0).get(StageKind.TOKENIZE);
    return tokenizer != null && PlainWords.mayDiffer(sentence)
        ? ((Tokenizer) tokenizer.get()).normalised(sentence)
        : sentence;
  }

  /** This model with another's stages of some kinds in every domain. */
  public Model sharing(Model other, Set<StageKind> kinds) {
    List<Map<StageKind, StoredStage>> changed = new ArrayList<>();
    for (Map<StageKind, StoredStage> own : domains) {
      Map<StageKind, StoredStage> copy = new EnumMap<>(own);
      copy.replaceAll((kind, stage) -> kinds.contains(kind) ? stored(other.newest(), kind) : stage);
      changed.add(copy);
    }
    return new Model(changed, router, shared, encoder, null);
  }

  /** This model with a stage changed in every domain. */
  public Model map(StageKind kind, UnaryOperator<Stage> change) {
    List<Map<StageKind, StoredStage>> changed = new ArrayList<>();
    for (Map<StageKind, StoredStage> own : domains) {
      Stage stage = change.apply(stored(own, kind).get());
      changed.add(
          stage.equals(stored(own, kind).get()) ? own : alone(own).with(kind, stage).newest());
    }
    return new Model(changed, router, shared, encoder, null);
  }

  /** How the source's data spells its words. */
  public Spellings spellings() {
    return shared.spellings;
  }

  /** The words of the data that the source's stages learnt from. */
  public WordCounts sourceWords() {
    return router.sourceWords();
  }

  /** Whether any domain's data had this run of letters, as far as its hash tells. */
  public boolean hasSeen(String word) {
    return router.gates().stream().anyMatch(gate -> gate.words().count(word) > 0);
  }

  /** The pretrained encoder that the stages read, if any. */
  public @Nullable EncoderHandle encoder() {
    return encoder;
  }

  /** This model with its encoder in a folder, which is checked now. Null changes nothing. */
  public Model withEncoder(@Nullable Path folder) {
    if (folder == null) {
      return this;
    }
    if (encoder == null) {
      throw new UsageException(
          "the model takes no --encoder; only one that was trained with --profile encoder does");
    }
    EncoderHandle found = encoder.at(folder);
    found.open();
    return mapEncoder(named -> found);
  }

  /** This model with another way to its encoder; a model that has none stays as it is. */
  public Model mapEncoder(UnaryOperator<EncoderHandle> change) {
    return encoder == null ? this : new Model(domains, router, shared, change.apply(encoder), file);
  }

  /** Opens now what a first use would, so that a fault stops a long job at its start. */
  public void open() {
    open(stages(), 1);
  }

  /** The same for some stages, side by side. The slowest to open start first. */
  void open(Set<StageKind> kinds, int threads) {
    List<Runnable> closed = new ArrayList<>();
    for (StageKind kind : new TreeSet<>(kinds)) {
      StoredStage stage = stored(newest(), kind);
      if (!stage.isDecoded()) {
        closed.add(0, stage::get);
      }
    }
    if (encoder != null && !Set.of(StageKind.TOKENIZE).containsAll(kinds)) {
      closed.add(0, encoder::open);
    }
    try (Workers workers = new Workers(Math.min(threads, closed.size()))) {
      workers.forEach(closed.size(), i -> closed.get(i).run());
    }
  }

  /**
   * The sentences with the vectors that the stages read, if any. A {@link Pipeline} sees to that
   * itself: this is for a job that calls stages directly, or goes over the same sentences often.
   */
  public List<Sentence> encode(List<Sentence> sentences, int threads) {
    if (encoder == null) {
      return sentences;
    }
    List<Sentence> plain =
        encoder.encode(sentences.stream().map(this::normalised).toList(), threads);
    return IntStream.range(0, plain.size())
        .mapToObj(i -> PlainWords.restored(sentences.get(i), plain.get(i)))
        .toList();
  }

  /** The number of domains, the source among them. */
  public int domains() {
    return domains.size();
  }

  /**
   * One domain's stages as a model of their own, for any text and without memory. The source is
   * domain 0.
   */
  public Model domain(int index) {
    return alone(domains.get(index));
  }

  private Model alone(Map<StageKind, StoredStage> stages) {
    return new Model(
        List.of(stages),
        new Router(router.gates().subList(0, 1)),
        shared.with(Memory.EMPTY),
        encoder,
        null);
  }

  /** A model of the newest domain alone, with this stage added or replaced. */
  public Model with(StageKind kind, Stage stage) {
    Map<StageKind, StoredStage> changed = new EnumMap<>(StageKind.class);
    changed.putAll(newest());
    changed.put(kind, new StoredStage(kind, stage));
    return alone(changed);
  }

  /** A model of some of these stages, which it must have, in every domain. */
  public Model only(Set<StageKind> kinds) {
    List<Map<StageKind, StoredStage>> fewer = new ArrayList<>();
    for (Map<StageKind, StoredStage> own : domains) {
      Map<StageKind, StoredStage> kept = new EnumMap<>(StageKind.class);
      kinds.forEach(kind -> kept.put(kind, stored(own, kind)));
      fewer.add(kept);
    }
    return new Model(fewer, router, shared, encoder, null);
  }

  /**
   * This model with the stages that one domain has learnt from some data; the others stay. Domain
   * {@link #domains()} is a new one, and any but the source becomes the newest.
   */
  public Model withDomain(int domain, Model learnt, List<Sentence> data) {
    if (domain == MAX_DOMAINS) {
      throw new GraftException(
          "the model already has %d domains, the most it can hold; start from an earlier model"
              .formatted(MAX_DOMAINS));
    }
    List<Map<StageKind, StoredStage>> changed = new ArrayList<>(domains);
    if (domain < domains()) {
      changed.remove(domain);
    }
    changed.add(domain == 0 ? 0 : changed.size(), learnt.newest());
    Shared grown =
        domain > 0
            ? shared
            : new Shared(shared.recipe, spellings().plus(data), ancestry(), memory(), rules());
    boolean parses =
        !Objects.equals(learnt.newest().get(StageKind.PARSE), changed.get(0).get(StageKind.PARSE));
    return new Model(changed, router.plus(domain, data, parses), grown, encoder, null);
  }

  /** A model whose ancestry ends with this run. */
  public Model after(Provenance run) {
    List<Provenance> longer = Stream.concat(ancestry().stream(), Stream.of(run)).toList();
    return new Model(
        domains,
        router,
        new Shared(shared.recipe, spellings(), longer, memory(), rules()),
        encoder,
        null);
  }

  /** The format version of the model's file. */
  public int version() {
    return file == null ? ModelFile.VERSION : file.version();
  }

  /** The SHA-256 of the model's file. */
  public String hash() {
    return DigestUtils.sha256Hex(toBytes());
  }

  /** Writes the file whole or not at all, and no more readable than the given files. */
  public void save(Path path, Path... origins) {
    try (Output out = Output.to(path, List.of(origins))) {
      out.write(toBytes());
      out.commit();
    }
  }

  public byte[] toBytes() {
    return file == null ? ModelSections.write(this) : file.toBytes();
  }
}
