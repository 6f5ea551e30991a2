package dev.graft.format;

import dev.graft.format.json.SpanReader;
import dev.graft.text.Sentence;
import dev.graft.text.Standoff;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * What annotated files hold: sentences, and texts with spans, which need a model to become such.
 */
public record Annotation(List<Sentence> sentences, List<Standoff> texts) {
  public static final Annotation NONE = new Annotation(List.of(), List.of());

  public static Annotation read(Input input) {
    try (Source source = input.decode()) {
      return read(input, source);
    }
  }

  /** The same for an input that is already open. */
  public static Annotation read(Input input, Source source) {
    return switch (source.format()) {
      case BRAT -> new Annotation(List.of(), List.of(BratReader.read(input, source)));
      case SPANS ->
          new Annotation(
              List.of(),
              Stream.generate(SpanReader.of(source)).takeWhile(Objects::nonNull).toList());
      default -> new Annotation(Corpus.read(source.sentences()), List.of());
    };
  }

  public static Annotation join(List<Annotation> parts) {
    Annotation all = new Annotation(new ArrayList<>(), new ArrayList<>());
    for (Annotation part : parts) {
      all.sentences.addAll(part.sentences);
      all.texts.addAll(part.texts);
    }
    return all;
  }

  public boolean isEmpty() {
    return sentences.isEmpty() && texts.isEmpty();
  }
}
