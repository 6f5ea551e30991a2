package dev.graft.format;

import dev.graft.format.json.SpanReader;
import dev.graft.text.Sentence;
import dev.graft.text.Standoff;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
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

  /** The inputs without what a folder of brat's holds beside its annotation. */
  public static List<Input> withoutBratTexts(List<Input> inputs) {
    Set<String> names = inputs.stream().map(Input::name).collect(Collectors.toSet());
    Predicate<String> isAside =
        name ->
            name.endsWith(".conf")
                || (name.endsWith(".txt") && names.contains(name.replaceFirst("txt$", "ann")));
    return inputs.stream()
        .filter(input -> !input.isInFolder() || !isAside.test(input.name()))
        .toList();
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
