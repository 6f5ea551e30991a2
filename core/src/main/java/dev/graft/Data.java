package dev.graft;

import dev.graft.error.GraftException;
import dev.graft.error.UsageException;
import dev.graft.format.Annotation;
import dev.graft.format.Corpus;
import dev.graft.format.DocumentFormat;
import dev.graft.format.Fields;
import dev.graft.format.Folder;
import dev.graft.format.Format;
import dev.graft.format.Input;
import dev.graft.format.Skipped;
import dev.graft.format.WholeText;
import dev.graft.job.Feed;
import dev.graft.learn.Progress;
import dev.graft.pipeline.Batches;
import dev.graft.pipeline.Unchecked;
import dev.graft.text.DocumentInfo;
import dev.graft.text.Sentence;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Text or annotation for a job to read. It is immutable, opens nothing until a job needs it, and
 * can serve any number of jobs unless it is a stream. Formats have the names that {@code --from}
 * takes.
 */
public final class Data {
  private static final int SENTENCES_PER_REPORT = 256;

  /** Lists the inputs for one job, and is told of a folder's files that cannot be read. */
  private interface Parts {
    List<Meter.Part> list(Consumer<GraftException> skipped);
  }

  private final String name;
  private final Parts parts;
  private final @Nullable List<Sentence> sentences;
  private final @Nullable Consumer<GraftException> onFailure;

  private Data(
      String name,
      Parts parts,
      @Nullable List<Sentence> sentences,
      @Nullable Consumer<GraftException> onFailure) {
    this.name = name;
    this.parts = parts;
    this.sentences = sentences;
    this.onFailure = onFailure;
  }

  private Data(String name, Parts parts) {
    this(name, parts, null, null);
  }

  private Data(List<Sentence> sentences) {
    this(sentences.size() + " sentences", skipped -> List.of(), sentences, null);
  }

  /** Running text, as a file called {@code text.txt} would hold it. */
  public static Data text(String text) {
    return string(text, "text");
  }

  /** A string in a format, such as "lines" or "conllu". */
  public static Data string(String content, String format) {
    byte[] bytes = Input.encode("text", content);
    return new Data(
            "text",
            skipped ->
                List.of(
                    new Meter.Part(
                        Input.of("text", new ByteArrayInputStream(bytes)), bytes.length)))
        .withFormat(format);
  }

  /**
   * Files and folders: text, documents or annotation, gzipped or not, whose names and first lines
   * tell their formats. A job goes on past a folder's file that cannot be read, and lists those in
   * an exception at its end; see {@link #onFailure}.
   */
  public static Data files(Path... files) {
    if (files.length == 0) {
      throw new UsageException("name at least one file");
    }
    List<Path> all = List.of(files);
    return new Data(
        all.stream().map(Path::toString).collect(Collectors.joining(", ")),
        skipped ->
            all.stream()
                .flatMap(file -> Folder.inputs(file, skipped).stream())
                .map(Meter.Part::of)
                .toList());
  }

  /** A stream that is read as a file of this name would be, and then closed. */
  public static Data stream(String name, InputStream stream) {
    return new Data(name, skipped -> List.of(Meter.Part.of(Input.of(name, stream))));
  }

  /** Documents of running text, which a job asks for as it gets to them. */
  public static Data documents(Iterable<Document> documents) {
    Iterable<WholeText> texts =
        () -> {
          Iterator<Document> rest = documents.iterator();
          return new Iterator<>() {
            @Override
            public boolean hasNext() {
              return rest.hasNext();
            }

            @Override
            public WholeText next() {
              Document next = rest.next();
              return new WholeText(new DocumentInfo(next.id(), next.metadata()), next.text());
            }
          };
        };
    return new Data("documents", skipped -> List.of(Meter.Part.of(Input.of("documents", texts))));
  }

  /** Sentences that an earlier call returned. */
  public static Data of(List<AnnotatedSentence> sentences) {
    return new Data(sentences.stream().map(s -> s.sentence).toList());
  }

  private Data with(UnaryOperator<Input> change) {
    return new Data(
        name,
        skipped ->
            parts.list(skipped).stream()
                .map(part -> new Meter.Part(change.apply(part.input()), part.size()))
                .toList(),
        sentences,
        onFailure);
  }

  /** The same files or stream in this format, whatever their names. */
  public Data withFormat(String format) {
    // A wrong name is refused now, and not by the job.
    if (DocumentFormat.named(format) == null) {
      Format.named(format);
    }
    return with(input -> input.from(format));
  }

  /** The same files or stream in an encoding other than UTF-8. */
  public Data withCharset(Charset encoding) {
    return with(input -> input.withCharset(encoding));
  }

  /** The same records with their texts and ids in these fields; null means "text", or "id". */
  public Data withFields(@Nullable String text, @Nullable String id) {
    return with(input -> input.withFields(new Fields(text, id)));
  }

  /** The same folders, whose unreadable files go to this handler and no longer fail the job. */
  public Data onFailure(Consumer<GraftException> handler) {
    return new Data(name, parts, sentences, handler);
  }

  Data announcing(Consumer<WholeText> listener) {
    return with(input -> input.announcing(listener));
  }

  /** Reads all the sentences as they are. Raw text is refused, since it needs a model. */
  public List<AnnotatedSentence> read() {
    return AnnotatedSentence.of(all());
  }

  /** Reads all the sentences, and gives them as a file in a format of {@code --to} holds them. */
  public String render(String to) {
    Format target = Format.named(to);
    return Corpus.toString(all(), target);
  }

  /**
   * Reads all the sentences as {@code --checked} does: what a model wrote in them counts as right.
   */
  public Data checked() {
    return new Data(all().stream().map(Unchecked::accept).toList());
  }

  Stream<Path> paths() {
    return parts.list(skipped -> {}).stream()
        .map(part -> part.input().path())
        .filter(Objects::nonNull);
  }

  List<Sentence> all() {
    if (sentences != null) {
      return sentences;
    }
    return inputs().flatMap(in -> Corpus.read(in).stream()).toList();
  }

  /** All the sentences, and all the texts with spans. */
  Annotation annotation() {
    if (sentences != null) {
      return new Annotation(sentences, List.of());
    }
    return Annotation.join(
        Annotation.withoutBratTexts(inputs().toList()).stream().map(Annotation::read).toList());
  }

  /** Opens the data for a task, whose progress is that of its reading. */
  Feed open(String task, Progress progress) {
    List<Sentence> held = sentences;
    if (held == null) {
      Skipped skipped = new Skipped();
      List<Meter.Part> all = parts.list(onFailure == null ? skipped : onFailure);
      Meter meter = new Meter(all, task, progress);
      return Feed.of(new Batches(all.stream().map(meter::watch).toList(), progress), skipped);
    }
    return Feed.of(
        () ->
            IntStream.rangeClosed(1, held.size())
                .mapToObj(
                    done -> {
                      if (done % SENTENCES_PER_REPORT == 0 || done == held.size()) {
                        progress.step(task, done, held.size());
                      }
                      return held.get(done - 1);
                    })
                .iterator());
  }

  /** The inputs of annotation, of which none may be left out. */
  private Stream<Input> inputs() {
    return parts
        .list(
            failure -> {
              throw failure;
            })
        .stream()
        .map(Meter.Part::input);
  }

  /** The names of the files. */
  @Override
  public String toString() {
    return name;
  }
}
