package dev.graft.bench.text;

import dev.graft.format.Corpus;
import dev.graft.text.Column;
import dev.graft.text.Sentence;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The English sentences on which models are scored, and which a bundled one must not learn. */
final class HeldOut {
  /** So many letters in a row are the same passage, however it is tokenized or cut. */
  private static final int RUN = 40;

  private final Set<String> runs = new HashSet<>();

  HeldOut(Path data) throws IOException {
    try (Stream<Path> files = Files.walk(data)) {
      files
          .filter(
              file ->
                  file.endsWith(Path.of("en-decisions", "test.jsonl.gz"))
                      || data.relativize(file).toString().matches("en-.*(?<!train)\\.conllu\\.gz"))
          .flatMap(file -> Corpus.read(file).stream())
          .map(HeldOut::words)
          .forEach(text -> runs.addAll(runs(text)));
    }
  }

  boolean overlaps(String text) {
    return runs(text).stream().anyMatch(runs::contains);
  }

  private static String words(Sentence sentence) {
    return String.join("", sentence.column(Column.FORM));
  }

  /** A shorter text is one run. */
  private static List<String> runs(String text) {
    String letters = text.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]", "");
    int length = Math.min(RUN, letters.length());
    return IntStream.rangeClosed(length, letters.length())
        .mapToObj(end -> letters.substring(end - length, end))
        .toList();
  }
}
