package dev.graft.bench;

import dev.graft.format.Corpus;
import dev.graft.format.Format;
import dev.graft.text.Column;
import dev.graft.text.Sentence;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Makes the benchmark's input files from the public corpora. */
final class Inputs {
  private static final List<String> ENGLISH =
      List.of(
          "en-web/train",
          "en-web/dev",
          "en-web/test",
          "en-biomedical/pool",
          "en-biomedical/test",
          "en-questions/pool",
          "en-questions/dev",
          "en-questions/test",
          "en-court-srl/target",
          "en-letters-srl/target");

  private final Path data;
  private final Path work;

  Inputs(Path data, Path work) {
    this.data = data;
    this.work = work;
  }

  Path path(String corpus) {
    return data.resolve(corpus + ".conllu.gz");
  }

  List<Sentence> read(String corpus) {
    return Corpus.read(path(corpus));
  }

  /** All the English treebanks without their roles, repeated until they have this many words. */
  List<Sentence> english(int words) {
    List<Sentence> all = new ArrayList<>();
    ENGLISH.forEach(
        corpus -> read(corpus).forEach(s -> all.add(s.toBuilder().propositions(null).build())));
    List<Sentence> repeated = new ArrayList<>();
    for (int count = 0; count < words; ) {
      Sentence next = all.get(repeated.size() % all.size());
      repeated.add(next);
      count += next.size();
    }
    return repeated;
  }

  Path write(String name, List<Sentence> sentences, Format format) {
    Path file = work.resolve(name + "." + format);
    Corpus.write(sentences, format, file);
    return file;
  }

  /** A file to parse: it has no trees. */
  Path unparsed(String name, List<Sentence> sentences, Format format) {
    return write(
        name,
        sentences.stream()
            .map(
                s ->
                    s.toBuilder()
                        .heads(Sentence.of(s.column(Column.FORM)).build().heads())
                        .clear(Column.DEPREL)
                        .clear(Column.DEPS)
                        .build())
            .toList(),
        format);
  }

  /** Running text, five sentences to a paragraph. */
  Path text(String name, List<Sentence> sentences) throws IOException {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < sentences.size(); i++) {
      text.append(sentences.get(i).text()).append(i % 5 == 4 ? "\n\n" : " ");
    }
    return Files.writeString(work.resolve(name + ".txt"), text);
  }
}
