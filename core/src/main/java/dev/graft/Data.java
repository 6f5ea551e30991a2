package dev.graft;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.graft.error.UsageException;
import dev.graft.format.Annotation;
import dev.graft.format.Corpus;
import dev.graft.format.Format;
import dev.graft.format.Input;
import dev.graft.job.Feed;
import dev.graft.job.Selecting;
import dev.graft.learn.Progress;
import dev.graft.pipeline.Batches;
import dev.graft.pipeline.Unchecked;
import dev.graft.text.Sentence;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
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

  private final List<Meter.Part> parts;
  private final @Nullable List<Sentence> sentences;
  private final @Nullable Format format;
  private final Charset charset;

  private Data(
      List<Meter.Part> parts,
      @Nullable List<Sentence> sentences,
      @Nullable Format format,
      Charset charset) {
    this.parts = parts;
    this.sentences = sentences;
    this.format = format;
    this.charset = charset;
  }

  /** Running text, as a file called {@code text.txt} would hold it. */
  public static Data text(String text) {
    return string(text, "text");
  }

  /** A string in a format, such as "lines" or "conllu". */
  public static Data string(String content, String format) {
    byte[] bytes = Input.encode("text", content);
    Meter.Part part =
        new Meter.Part("text", () -> (long) bytes.length, () -> new ByteArrayInputStream(bytes));
    return new Data(List.of(part), null, Format.named(format), UTF_8);
  }

  /** Files, gzipped or not, whose names and first lines tell their formats. */
  public static Data files(Path... files) {
    if (files.length == 0) {
      throw new UsageException("name at least one file");
    }
    return new Data(Arrays.stream(files).map(Data::part).toList(), null, null, UTF_8);
  }

  private static Meter.Part part(Path file) {
    return new Meter.Part(
        file.toString(),
        () -> Files.isRegularFile(file) ? Files.size(file) : Listener.UNKNOWN,
        () -> Files.newInputStream(file),
        List.of(file));
  }

  /** A stream that is read as a file of this name would be, and then closed. */
  public static Data stream(String name, InputStream stream) {
    Meter.Part part = new Meter.Part(name, () -> Listener.UNKNOWN, () -> stream);
    return new Data(List.of(part), null, null, UTF_8);
  }

  /** Sentences that an earlier call returned. */
  public static Data of(List<AnnotatedSentence> sentences) {
    return new Data(List.of(), sentences.stream().map(s -> s.sentence).toList(), null, UTF_8);
  }

  /** The same files or stream in this format, whatever their names. */
  public Data withFormat(String name) {
    return new Data(parts, sentences, Format.named(name), charset);
  }

  /** The same files or stream in an encoding other than UTF-8. */
  public Data withCharset(Charset encoding) {
    return new Data(parts, sentences, format, encoding);
  }

  /** Reads all the sentences as they are. Raw text is refused, since it needs a model. */
  public List<AnnotatedSentence> read() {
    return AnnotatedSentence.of(all());
  }

  /** Reads all the sentences, and gives them as a file in a format of {@code --to} holds them. */
  public String render(String to) {
    Format target = Format.named(to);
    List<Sentence> all = all();
    all.forEach(sentence -> Selecting.requireMarks(sentence, target));
    return Corpus.toString(all, target);
  }

  /**
   * Reads all the sentences as {@code --checked} does: what a model wrote in them counts as right.
   */
  public Data checked() {
    return new Data(List.of(), all().stream().map(Unchecked::accept).toList(), null, UTF_8);
  }

  Stream<Path> paths() {
    return parts.stream().flatMap(part -> part.file().stream());
  }

  List<Sentence> all() {
    if (sentences != null) {
      return sentences;
    }
    return inputs("read", Progress.NONE).stream().flatMap(in -> Corpus.read(in).stream()).toList();
  }

  /** All the sentences, and all the texts with spans. */
  Annotation annotation() {
    if (sentences != null) {
      return new Annotation(sentences, List.of());
    }
    List<Input> inputs = inputs("read", Progress.NONE);
    List<Annotation> all = new ArrayList<>();
    for (Meter.Part part : parts) {
      // brat's text is found by its annotation's path.
      Input input = part.file().isEmpty() ? inputs.get(all.size()) : Input.of(part.file().get(0));
      all.add(Annotation.read(input.withFormat(format).withCharset(charset)));
    }
    return Annotation.join(all);
  }

  /** Opens the data for a task, whose progress is that of its reading. */
  Feed open(String task, Progress progress) {
    List<Sentence> held = sentences;
    if (held == null) {
      return Feed.of(new Batches(inputs(task, progress), progress));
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

  private List<Input> inputs(String task, Progress progress) {
    Meter meter = new Meter(parts, task, progress);
    return parts.stream()
        .map(part -> Input.of(part.name(), meter.open(part)))
        .map(input -> input.withFormat(format).withCharset(charset))
        .toList();
  }

  /** The names of the files. */
  @Override
  public String toString() {
    return sentences != null
        ? sentences.size() + " sentences"
        : parts.stream().map(Meter.Part::name).collect(Collectors.joining(", "));
  }
}
