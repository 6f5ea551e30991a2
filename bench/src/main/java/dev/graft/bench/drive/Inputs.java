package dev.graft.bench.drive;

import dev.graft.format.Corpus;
import dev.graft.format.Format;
import dev.graft.text.Column;
import dev.graft.text.Sentence;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.io.FileUtils;

/** Makes input files from the public corpora in {@code data}, in the folder {@code work}. */
public record Inputs(Path data, Path work) {
  private static final String[] ENGLISH = {
    "en-web/train",
    "en-web/dev",
    "en-web/test",
    "en-biomedical/pool",
    "en-biomedical/test",
    "en-questions/pool",
    "en-questions/dev",
    "en-questions/test",
    "en-court-srl/target",
    "en-letters-srl/target"
  };

  /** A path in the working folder at which there is nothing. */
  public Path fresh(String name) {
    Path path = work.resolve(name);
    FileUtils.deleteQuietly(path.toFile());
    return path;
  }

  public Path path(String corpus) {
    return data.resolve(corpus + ".conllu.gz");
  }

  public List<Sentence> read(String... corpora) {
    return Arrays.stream(corpora).flatMap(corpus -> Corpus.read(path(corpus)).stream()).toList();
  }

  /** All the English treebanks without their roles, repeated until they have this many words. */
  public List<Sentence> english(int words) {
    return take(words, read(ENGLISH).stream().map(Inputs::withoutRoles).toList());
  }

  /** The first sentences that have this many words, starting again if there are too few. */
  public static List<Sentence> take(int words, List<Sentence> all) {
    List<Sentence> taken = new ArrayList<>();
    for (int count = 0; count < words; ) {
      Sentence next = all.get(taken.size() % all.size());
      taken.add(next);
      count += next.size();
    }
    return taken;
  }

  /** Runs of sentences that each have about this many words. */
  public static List<List<Sentence>> runs(int words, List<Sentence> sentences) {
    List<List<Sentence>> runs = new ArrayList<>();
    for (int from = 0, to = 0, count = 0; to < sentences.size(); ) {
      count += sentences.get(to++).size();
      if (count >= words || to == sentences.size()) {
        runs.add(sentences.subList(from, to));
        from = to;
        count = 0;
      }
    }
    return runs;
  }

  public static Sentence withoutRoles(Sentence sentence) {
    return sentence.toBuilder().propositions(null).build();
  }

  public static Sentence withoutTree(Sentence sentence) {
    int[] heads = new int[sentence.size()];
    Arrays.fill(heads, Sentence.NO_HEAD);
    return sentence.toBuilder().heads(heads).clear(Column.DEPREL).clear(Column.DEPS).build();
  }

  /** Running text, five sentences to a paragraph. */
  public static String prose(List<Sentence> sentences) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < sentences.size(); i++) {
      text.append(sentences.get(i).text()).append(i % 5 == 4 ? "\n\n" : " ");
    }
    return text.toString();
  }

  public Path write(String name, List<Sentence> sentences, Format format) throws IOException {
    Path file = fresh(name + "." + format);
    Corpus.write(sentences, format, file);
    return file;
  }

  /** A file to parse: it has no trees. */
  public Path unparsed(String name, List<Sentence> sentences, Format format) throws IOException {
    return write(name, sentences.stream().map(Inputs::withoutTree).toList(), format);
  }

  public Path text(String name, List<Sentence> sentences) throws IOException {
    return Files.writeString(fresh(name + ".txt"), prose(sentences));
  }
}
