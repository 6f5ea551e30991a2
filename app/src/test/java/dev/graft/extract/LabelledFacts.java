package dev.graft.extract;

import dev.graft.format.Format;
import dev.graft.job.Feed;
import dev.graft.pipeline.Bundled;
import dev.graft.pipeline.Model;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;

/** Scores {@code extract} on the model-labelled files; their README has the rules. */
final class LabelledFacts {
  /** A labelled fact and the row at its predicate, which is null if there is none. */
  record Pair(String text, List<String> label, Row row, double[] evidence) {
    boolean polarity() {
      return row != null && label.get(1).equals(String.valueOf(row.negated()));
    }

    boolean modal() {
      return row != null && label.get(2).equals(row.modal());
    }

    boolean right() {
      return polarity()
          && party(label.get(3), "ARG0")
          && party(label.get(4), "ARG1")
          && (label.get(5).isEmpty() || party(label.get(5), "ARG[234]"));
    }

    private boolean party(String key, String roles) {
      List<Phrase> phrases =
          row.arguments().stream().filter(phrase -> phrase.role().matches(roles)).toList();
      if (key.equals("*") || key.isEmpty()) {
        return key.equals("*") || phrases.isEmpty();
      }
      // A second filler of the same role is a wrong party.
      return phrases.stream()
          .filter(
              phrase ->
                  phrases.stream().filter(other -> other.role().equals(phrase.role())).count() == 1)
          .anyMatch(phrase -> isHeadedBy(phrase, key));
    }

    private boolean isHeadedBy(Phrase phrase, String key) {
      int at = text.lastIndexOf(key, (int) phrase.head());
      return phrase.text().contains(key) && at >= 0 && phrase.head() < at + key.length();
    }

    @Override
    public String toString() {
      List<String> found = new ArrayList<>();
      if (row != null) {
        found.add(row.negated() + " " + row.modal());
        row.arguments().forEach(phrase -> found.add(phrase.role() + "=" + phrase.text()));
      }
      return text.replace("\n\n", " ¶ ") + "\n  labelled " + label + "\n  found    " + found;
    }
  }

  private LabelledFacts() {}

  /** The rows of a document, each with its evidence. */
  static Map<Row, double[]> extract(Analysis analysis, Rules rules, String text, Format format) {
    Map<Row, double[]> rows = new LinkedHashMap<>();
    Extractor extractor = new Extractor(analysis.labeller(), rules);
    try (Feed feed = Feed.of(text, format)) {
      feed.stream(
          analysis.pipeline(),
          analysis::annotate,
          batch -> batch.forEach(sentence -> extractor.read(sentence, rows::put)));
    }
    return rows;
  }

  /** Extracts from each text of a file such as "contracts-tune", as a document of its own. */
  static List<Pair> pairs(Model model, String name) {
    Analysis analysis = new Analysis(model, 1);
    List<Pair> pairs = new ArrayList<>();
    String text = "";
    Map<Row, double[]> rows = Map.of();
    for (String line : lines(name)) {
      if (!line.startsWith("\t")) {
        text = line.replace(" ¶ ", "\n\n");
        rows = extract(analysis, new Rules(false, false), text, Format.TEXT);
        continue;
      }
      List<String> label =
          List.of((line.substring(1) + "\t".repeat(5)).split("\t", -1)).subList(0, 6);
      Matcher predicate = Pattern.compile("\\b" + label.get(0) + "\\b").matcher(text);
      if (!predicate.find()) {
        throw new IllegalStateException(label + " is not in: " + text);
      }
      Row row =
          rows.keySet().stream()
              .filter(found -> found.end() == predicate.end())
              .findFirst()
              .orElse(null);
      pairs.add(new Pair(text, label, row, rows.get(row)));
    }
    return pairs;
  }

  private static List<String> lines(String name) {
    try {
      return IOUtils.resourceToString("/dev/graft/extract/" + name + ".txt", StandardCharsets.UTF_8)
          .lines()
          .skip(1)
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static String summary(List<Pair> pairs) {
    List<Pair> rows = pairs.stream().filter(pair -> pair.row != null).toList();
    List<Pair> sure = rows.stream().filter(pair -> pair.row.confidence() >= 0.9).toList();
    return "%d facts; with a row %s; rows right %s; polarity wrong %s; modal wrong %s; at 0.9 %s, right %s"
        .formatted(
            pairs.size(),
            share(pairs, pair -> pair.row != null),
            share(rows, Pair::right),
            share(rows, pair -> !pair.polarity()),
            share(rows, pair -> !pair.modal()),
            share(rows, sure::contains),
            share(sure, Pair::right));
  }

  static <T> String share(List<T> all, Predicate<T> test) {
    long count = all.stream().filter(test).count();
    return String.format(Locale.ROOT, "%d (%.1f%%)", count, 100.0 * count / all.size());
  }

  /** The arguments are a model, and "tune" or "test". Errors are listed only for "tune". */
  public static void main(String[] args) {
    Model model = Bundled.orFile(Path.of(args[0]));
    List<Pair> all = new ArrayList<>();
    for (String domain : List.of("contracts", "biomedical")) {
      List<Pair> pairs = pairs(model, domain + "-" + args[1]);
      if (args[1].equals("tune")) {
        pairs.stream().filter(pair -> !pair.right() || !pair.modal()).forEach(System.out::println);
      }
      System.out.println(domain + ": " + summary(pairs));
      all.addAll(pairs);
    }
    System.out.println("both: " + summary(all));
  }
}
