package dev.graft.bench.text;

import dev.graft.format.Input;
import dev.graft.format.WordList;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** The English word lists of the bundled models: SCOWL's spellings, and WordNet's lemmas. */
final class WordLists {
  private static final Map<String, String> CLASSES =
      Map.of("noun", "NOUN", "verb", "VERB", "adj", "ADJ", "adv", "ADV");
  private static final Map<String, List<String>> INFLECTED =
      Map.of(
          "noun",
          List.of("NNS"),
          "verb",
          List.of("VBD", "VBN", "VBG", "VBZ"),
          "adj",
          List.of("JJR", "JJS"),
          "adv",
          List.of());

  private WordLists() {}

  /** The spellings that Debian's wamerican-large installs under a folder such as /usr/share. */
  static List<List<String>> spellings(Path share) throws IOException {
    return Files.readAllLines(share.resolve("dict/american-english-large")).stream()
        .filter(word -> !word.contains("'"))
        .map(List::of)
        .toList();
  }

  static List<String> abbreviations() {
    return WordList.read(Input.of(Path.of("models/abbreviations.txt"))).stream()
        .flatMap(row -> row.words().stream())
        .toList();
  }

  /** Spellings such as "glycerine", which WordNet gives after the same word without its "e". */
  private static Set<String> secondSpellings(Path share) throws IOException {
    Set<String> second = new HashSet<>();
    Set<String> own = new HashSet<>();
    for (String line : Files.readAllLines(share.resolve("wordnet/data.noun"))) {
      List<String> fields = List.of(line.split(" \\d{3} ", 2)[0].split(" ", -1));
      for (int i = 4; i < fields.size(); i += 2) {
        String word = fields.get(i);
        (word.endsWith("e") && fields.subList(0, i).contains(word.substring(0, word.length() - 1))
                ? second
                : own)
            .add(word);
      }
    }
    second.removeAll(own);
    return second;
  }

  /** The spellings, with the lemmas and irregular forms of Debian's wordnet-base. */
  static List<List<String>> lemmas(Path share) throws IOException {
    List<List<String>> entries = new ArrayList<>(spellings(share));
    for (String kind : new TreeSet<>(CLASSES.keySet())) {
      for (String line : Files.readAllLines(share.resolve("wordnet/index." + kind))) {
        String lemma = line.split(" ", 2)[0];
        if (lemma.matches("[a-z]+")) {
          entries.add(List.of(lemma, CLASSES.getOrDefault(kind, kind)));
        }
      }
      for (String line : Files.readAllLines(share.resolve("wordnet/" + kind + ".exc"))) {
        // A form with two lemmas is left to the classifier.
        if (line.matches("[a-z]+ [a-z]+")) {
          String[] words = line.split(" ", 2);
          entries.add(List.of(words[0], CLASSES.getOrDefault(kind, kind), words[1]));
          INFLECTED.getOrDefault(kind, List.of()).stream()
              .filter(
                  tag ->
                      tag.equals("VBG") == words[0].endsWith("ing")
                          && (!kind.equals("verb") || tag.equals("VBZ") == words[0].endsWith("s")))
              .forEach(tag -> entries.add(List.of(words[0], tag, words[1])));
        }
      }
    }
    Set<String> second = secondSpellings(share);
    entries.removeIf(entry -> entry.size() < 3 && second.contains(entry.get(0)));
    return entries;
  }
}
