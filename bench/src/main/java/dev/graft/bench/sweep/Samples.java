package dev.graft.bench.sweep;

import dev.graft.bench.drive.Inputs;
import dev.graft.format.Format;
import dev.graft.text.Column;
import dev.graft.text.Proposition;
import dev.graft.text.Proposition.Argument;
import dev.graft.text.Sentence;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The sweep's input files, each made when it is first needed. None is from the training domain. */
final class Samples {
  private static final Pattern NAME = Pattern.compile("(--.*|)\\{(\\w+)}");
  private static final int LONG_SENTENCE = 1000;

  private final Inputs inputs;
  private final List<Sentence> trees;
  private final List<Sentence> roles;
  private final Map<String, List<Path>> made = new HashMap<>();

  Samples(Inputs inputs) {
    this.inputs = inputs;
    trees = inputs.read("en-biomedical/test", "en-biomedical/pool", "en-questions/pool");
    roles = inputs.read("en-court-srl/target", "en-letters-srl/target");
  }

  /** A feature's command line with its files. */
  List<String> command(Feature feature, Shape shape) throws IOException {
    List<String> words = new ArrayList<>();
    for (String word : feature.command().split(" ", -1)) {
      Matcher name = NAME.matcher(word);
      if (name.matches()) {
        files(name.group(2), shape, feature.usual())
            .forEach(file -> words.add(name.group(1) + file));
      } else {
        words.add(word);
      }
    }
    return words;
  }

  List<Path> files(String kind, Shape shape, int usual) throws IOException {
    if (kind.equals("page")) {
      return files("trees", Shape.SMALL, usual);
    }
    String name = kind + "-" + shape + "-" + shape.words(usual);
    List<Path> files = made.get(name);
    if (files == null) {
      files = new ArrayList<>();
      List<Sentence> gold = Inputs.take(shape.words(usual), kind.equals("roles") ? roles : trees);
      if (shape == Shape.LONG) {
        gold = Inputs.runs(LONG_SENTENCE, gold).stream().map(Samples::joined).toList();
      }
      for (List<Sentence> part : shape == Shape.FILES ? Inputs.runs(1, gold) : List.of(gold)) {
        files.add(write(kind, name + "-" + files.size(), part, shape));
      }
      made.put(name, files);
    }
    return files;
  }

  private Path write(String kind, String name, List<Sentence> gold, Shape shape)
      throws IOException {
    if (DocumentFiles.KINDS.contains(kind)) {
      Path file = inputs.fresh(name + "." + kind);
      DocumentFiles.write(List.of(Inputs.prose(gold).split("\n\n")), kind, file);
      return file;
    }
    if (kind.equals("spans")) {
      // Its examples have some 27 words.
      List<String> lines =
          Files.readAllLines(inputs.data().resolve("en-pasbio/target.spans.jsonl"));
      int words = gold.stream().mapToInt(Sentence::size).sum();
      return Files.write(inputs.fresh(name + ".jsonl"), lines.subList(0, words / 27));
    }
    if (!kind.equals("text")) {
      return inputs.write(name, gold.stream().map(view(kind)).toList(), Format.CONLLU);
    }
    String text = Inputs.prose(gold);
    // Without capitals and stops, the tokenizer too must leave the sentences long.
    return Files.writeString(
        inputs.fresh(name + ".txt"),
        shape == Shape.LONG ? text.toLowerCase(Locale.ROOT).replaceAll("[.?!]", "") : text);
  }

  private static UnaryOperator<Sentence> view(String kind) {
    return switch (kind) {
      case "trees", "roles" -> sentence -> sentence;
      case "tagged" -> Inputs::withoutTree;
      case "words" -> sentence -> Sentence.of(sentence.column(Column.FORM)).build();
      case "partial" -> Samples::partial;
      case "guess" -> Samples::guess;
      default -> throw new IllegalArgumentException(kind);
    };
  }

  /** The words, and the arc of every third one. */
  private static Sentence partial(Sentence gold) {
    int[] heads = new int[gold.size()];
    String[] relations = new String[gold.size()];
    Arrays.setAll(heads, i -> i % 3 == 0 ? gold.head(i + 1) : Sentence.NO_HEAD);
    Arrays.setAll(relations, i -> i % 3 == 0 ? gold.get(Column.DEPREL, i + 1) : Sentence.BLANK);
    return Sentence.of(gold.column(Column.FORM)).tree(heads, relations).build();
  }

  /** A parse with errors: every fifth word hangs on its grandparent. */
  private static Sentence guess(Sentence gold) {
    int[] heads = new int[gold.size()];
    for (int id = 1; id <= gold.size(); id++) {
      int head = gold.head(id);
      heads[id - 1] = id % 5 == 0 && head > 0 && gold.head(head) > 0 ? gold.head(head) : head;
    }
    return gold.toBuilder().heads(heads).build();
  }

  /** One sentence of many, whose roots hang on the first's. */
  private static Sentence joined(List<Sentence> parts) {
    Sentence.Builder whole = Sentence.of(column(parts, Column.FORM));
    for (Column column : List.of(Column.LEMMA, Column.UPOS, Column.XPOS, Column.FEATS)) {
      whole.column(column, column(parts, column));
    }
    String[] relations = column(parts, Column.DEPREL);
    int[] heads = new int[relations.length];
    List<Proposition> propositions = new ArrayList<>();
    int root = 0;
    int before = 0;
    for (Sentence part : parts) {
      for (int id = 1; id <= part.size(); id++) {
        int at = before + id - 1;
        heads[at] = part.head(id) > 0 ? before + part.head(id) : root;
        relations[at] = part.head(id) == 0 && root > 0 ? "parataxis" : relations[at];
        root = heads[at] == 0 ? at + 1 : root;
      }
      for (Proposition proposition : part.propositions()) {
        propositions.add(shifted(proposition, before));
      }
      before += part.size();
    }
    return whole
        .tree(heads, relations)
        .propositions(parts.get(0).hasRoles() ? propositions : null)
        .build();
  }

  private static String[] column(List<Sentence> parts, Column column) {
    return parts.stream()
        .flatMap(part -> Arrays.stream(part.column(column)))
        .toArray(String[]::new);
  }

  private static Proposition shifted(Proposition proposition, int by) {
    List<Argument> arguments =
        proposition.arguments().stream().map(a -> new Argument(a.word() + by, a.role())).toList();
    return new Proposition(proposition.predicate() + by, proposition.roleset(), arguments);
  }
}
