package dev.graft;

import dev.graft.active.Selection;
import dev.graft.encode.CachedEncoder;
import dev.graft.error.GraftException;
import dev.graft.format.Annotation;
import dev.graft.format.Failures;
import dev.graft.format.Format;
import dev.graft.format.Input;
import dev.graft.format.Output;
import dev.graft.format.SentenceWriter;
import dev.graft.format.table.TableFormat;
import dev.graft.job.Annotating;
import dev.graft.job.Defaults;
import dev.graft.job.Evaluating;
import dev.graft.job.Feed;
import dev.graft.job.Selecting;
import dev.graft.learn.Progress;
import dev.graft.pipeline.Bundled;
import dev.graft.pipeline.Model;
import dev.graft.pipeline.StageKind;
import dev.graft.text.Sentence;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;

/**
 * A model that tokenizes, tags, parses and labels roles. It is immutable and safe to share between
 * threads, and each method gives the result of the command that it is named after.
 *
 * <p>Every failure is a {@link GraftException}. To cancel a job, interrupt its thread; it then ends
 * with a {@link dev.graft.error.CancelledException}.
 */
public final class Graft {
  final Model model;

  /** The files that it came from, whose words it reveals. */
  private final List<Path> origins;

  private Graft(Model model) {
    this(model, List.of());
  }

  private Graft(Model model, List<Path> origins) {
    this.model = model;
    this.origins = origins;
  }

  /** Loads the English model, which needs {@code graft-model-en} on the class path. */
  public static Graft english() {
    return new Graft(Model.bundled());
  }

  /** Loads the more accurate English model, which needs {@code graft-model-en-large}. */
  public static Graft englishLarge() {
    return new Graft(Bundled.EN_LARGE.load());
  }

  /**
   * Loads the most accurate English model, which needs {@code graft-model-en-xl}. Its first use
   * downloads its encoder from huggingface.co, unless this machine has it.
   */
  public static Graft englishXl() {
    return new Graft(Bundled.EN_XL.load());
  }

  /**
   * Loads a model file, gzipped or not.
   *
   * @throws dev.graft.error.ModelException if it is no model, damaged, or too new
   */
  public static Graft load(Path file) {
    return new Graft(Model.load(file), List.of(file));
  }

  /** Loads what {@code -m} names: a file if there is one, or else a bundled model such as "en". */
  public static Graft named(String name) {
    return new Graft(Bundled.orFile(Path.of(name)), List.of(Path.of(name)));
  }

  /** Loads a model from a stream, and closes that. */
  public static Graft load(InputStream stream) {
    return load("model", stream);
  }

  /** The same for a stream that messages call {@code name}. */
  public static Graft load(String name, InputStream stream) {
    try (InputStream in = Input.of(name, stream).bytes()) {
      return new Graft(Model.read(name, in));
    } catch (IOException e) {
      throw Failures.cannot("read", name, e);
    }
  }

  /** Trains a model from nothing, with the stages that the data has labels for. */
  public static Graft train(Data data, LearnOptions options) {
    return new Graft(options.train(data), options.files(List.of(), data));
  }

  /**
   * Scores a system's annotation, as the shared task of the gold data's format does. Both are read
   * into memory. What is marked as unchecked in the gold data is left out; see {@link
   * Data#checked}. Gold spans give the semantic scores "Spans", "Spans of gold predicates" and
   * "Heads".
   *
   * @throws dev.graft.error.DataException if their texts differ
   */
  public static Scores evaluate(Data gold, Data system) {
    Annotation given = gold.annotation();
    if (!given.texts().isEmpty()) {
      return Scores.of(
          Evaluating.spans(given, List.of(system.annotation()), false, Progress.NONE).get(0));
    }
    List<Sentence> expected = given.sentences();
    if (expected.isEmpty()) {
      throw new GraftException(gold + ": the gold data has no sentences");
    }
    String name = expected.get(0).origin().format();
    Format format = name.isEmpty() ? Format.CONLLU : Format.named(name);
    return Scores.of(
        Evaluating.run(
            expected.iterator(), system.all().iterator(), Defaults.scorer(format), Progress.NONE));
  }

  /**
   * This model with the pretrained encoder that it was trained with, if that is not the default.
   *
   * @throws GraftException if the folder holds any other
   */
  public Graft withEncoder(Path folder) {
    return new Graft(model.withEncoder(folder), origins);
  }

  /**
   * This model with its encoder's vectors kept in a folder, so that selecting from a pool again is
   * quick. Give the encoder first. A model without one stays as it is.
   */
  public Graft withCache(Path folder) {
    return new Graft(
        model.mapEncoder(own -> own.wrapped(plain -> new CachedEncoder(plain, folder))), origins);
  }

  /**
   * Writes the model's file whole or not at all, and no more readable than the files that it came
   * from.
   */
  public void save(Path file) {
    model.save(file, origins.toArray(Path[]::new));
  }

  /** What {@link #save} would write. */
  public byte[] toBytes() {
    return model.toBytes();
  }

  /** The names of the model's stages, in the order in which they run. */
  public List<String> stages() {
    return model.stages().stream().map(StageKind::toString).toList();
  }

  /** Runs every stage on running text, on the calling thread. */
  public List<AnnotatedSentence> annotate(String text) {
    return annotate(Data.text(text), new AnnotateOptions());
  }

  /**
   * Annotates data whose result fits in memory.
   *
   * @throws dev.graft.error.DataException with the file and line, if the data is malformed
   */
  public List<AnnotatedSentence> annotate(Data data, AnnotateOptions options) {
    List<AnnotatedSentence> sentences = new ArrayList<>();
    annotate(data, options, sentences::add);
    return sentences;
  }

  /** Annotates data of any size. The sink gets the sentences in order, on the calling thread. */
  public void annotate(Data data, AnnotateOptions options, Consumer<AnnotatedSentence> sink) {
    Annotating job = options.job(model);
    try (Feed input = data.open("annotate", options.progress)) {
      job.run(input, batch -> AnnotatedSentence.of(batch).forEach(sink));
    }
  }

  /**
   * Annotates data a document at a time. The sink gets each document in order, also one without
   * sentences. The documents of input that is already tokenized have no text.
   */
  public void annotateDocuments(
      Data data, AnnotateOptions options, BiConsumer<Document, List<AnnotatedSentence>> sink) {
    Annotating job = options.job(model);
    List<Sentence> open = new ArrayList<>();
    ByDocument documents =
        new ByDocument(
            (document, count) -> {
              sink.accept(document, AnnotatedSentence.of(open));
              open.clear();
            });
    try (Feed input = data.announcing(documents::announce).open("annotate", options.progress)) {
      job.run(
          input,
          batch -> {
            for (Sentence sentence : batch) {
              documents.add(sentence);
              open.add(sentence);
            }
          });
      documents.finish();
    }
  }

  /** Annotates data of any size into a stream, which stays open, in a format of {@code --to}. */
  public void annotate(Data data, AnnotateOptions options, OutputStream out, String format) {
    Annotating job = options.job(model);
    try (SentenceWriter writer =
            new SentenceWriter(Format.named(format), Output.to("output", out));
        Feed input = data.open("annotate", options.progress)) {
      job.write(input, writer, options.progress);
    }
  }

  /**
   * The same, and tells of each document that ends, in order, with its number of sentences. Those
   * may not have reached the stream yet. Of a document, only the text is held in memory.
   */
  public void annotateDocuments(
      Data data,
      AnnotateOptions options,
      OutputStream out,
      String format,
      ObjIntConsumer<Document> ended) {
    Annotating job = options.job(model);
    ByDocument documents = new ByDocument(ended);
    try (SentenceWriter writer =
            new SentenceWriter(Format.named(format), Output.to("output", out));
        Feed input = data.announcing(documents::announce).open("annotate", options.progress)) {
      job.write(input, writer, options.progress, documents::add);
      documents.finish();
    }
  }

  /** The facts in running text: who does what to whom. */
  public List<Fact> extract(String text) {
    List<Fact> facts = new ArrayList<>();
    extract(Data.text(text), new ExtractOptions(), facts::add);
    return facts;
  }

  /** Extracts from text or annotation of any size. The sink gets the facts in order. */
  public void extract(Data data, ExtractOptions options, Consumer<Fact> sink) {
    try (Feed input = data.open("extract", options.progress)) {
      options
          .job(model)
          .run(input, rows -> rows.forEach(row -> sink.accept(Fact.of(row))), options.progress);
    }
  }

  /** Writes the table of facts to a stream, which stays open, as "csv", "tsv" or "jsonl". */
  public void extract(Data data, ExtractOptions options, OutputStream out, String format) {
    TableFormat table = TableFormat.named(format);
    try (Feed input = data.open("extract", options.progress)) {
      options.job(model).write(input, table, Output.to("output", out), options.progress);
    }
  }

  /** Searches data of any size, after annotating what lacks the trees or roles for it. */
  public void search(SearchPattern pattern, Data data, Consumer<SearchPattern.Hit> sink) {
    search(pattern, data, new SearchOptions(), sink);
  }

  /** The same with options. */
  public void search(
      SearchPattern pattern, Data data, SearchOptions options, Consumer<SearchPattern.Hit> sink) {
    pattern.find(data, model, options, sink);
  }

  /** Chooses from a pool of any size what to correct next. */
  public Batch select(Data pool, SelectOptions options) {
    Selecting job = options.job(model);
    Selection selection;
    try (Feed input = pool.open("select", options.progress)) {
      selection = job.run(input, (sentence, cause) -> {});
    }
    job.report(selection, options.progress);
    Map<String, Long> dropped = new HashMap<>();
    selection.dropped().forEach((cause, count) -> dropped.put(cause.toString(), count));
    return new Batch(AnnotatedSentence.of(selection.batch()), selection.pool(), dropped);
  }

  /** A new model, adapted to a domain's annotation. This one stays as it is. */
  public Graft adapt(Data data, LearnOptions options) {
    return new Graft(options.adapt(model, data), options.files(origins, data));
  }

  /** A new model of the fast profile, trained on this one's annotation of the text. */
  public Graft distill(Data text, LearnOptions options) {
    return new Graft(options.distill(model, text), options.files(origins, text));
  }
}
