package dev.graft.bench.text;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.graft.format.Corpus;
import dev.graft.text.Proposition;
import dev.graft.text.Roles;
import dev.graft.text.Sentence;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Element;
import org.jsoup.parser.Parser;

/**
 * Writes the annotated examples of PropBank's frames as a span file, from which the bundled models
 * learn the verbs that their treebank lacks. Its arguments are the folder of the corpora and that
 * file.
 */
public final class FrameExamples {
  /** The Penn Treebank's spellings. */
  private static final Map<String, String> SIGNS =
      Map.of(
          "``", "\"", "''", "\"", "`", "'", "-LRB-", "(", "-RRB-", ")", "-LSB-", "[", "-RSB-", "]",
          "/.", ".");

  private static final Pattern CLITIC = Pattern.compile("n't|'(s|re|ve|ll|d|m)|[.,;:?!%)]");

  /** Traces and their indices, which no real text has. */
  private static final Pattern TRACE = Pattern.compile("\\*|]-\\d");

  private static final ObjectMapper JSON = new ObjectMapper();

  private FrameExamples() {}

  public static void main(String[] args) throws IOException {
    Path data = Path.of(args[0]);
    HeldOut heldOut = new HeldOut(data);
    Set<String> roles =
        Corpus.read(data.resolve("en-web-srl/train.conllu.gz")).stream()
            .map(Sentence::propositions)
            .flatMap(List::stream)
            .map(Proposition::arguments)
            .flatMap(List::stream)
            .map(argument -> Roles.canonical(argument.role()))
            .collect(Collectors.toSet());
    List<Element> examples = examples(data.resolve("propbank-frames.tar.gz"));
    List<String> lines =
        examples.stream()
            .flatMap(example -> spans(example, roles).stream())
            .filter(line -> !heldOut.overlaps(line.get("text").asText()))
            .map(ObjectNode::toString)
            .distinct()
            .sorted()
            .toList();
    Files.write(Path.of(args[1]), lines);
    System.err.println("kept " + lines.size() + " of " + examples.size() + " examples");
  }

  /** By a lenient parser, since not all examples are well-formed. */
  private static List<Element> examples(Path archive) throws IOException {
    return Archives.read(archive, ".xml").stream()
        .flatMap(xml -> Jsoup.parse(xml, Parser.xmlParser()).select("roleset > example").stream())
        .toList();
  }

  /** Empty for an example with traces, other roles, or numbers that do not give its words. */
  private static Optional<ObjectNode> spans(Element example, Set<String> roles) {
    String tokens = example.select("> text").text();
    Element predicate = example.selectFirst("propbank > rel");
    if (predicate == null || TRACE.matcher(tokens).find()) {
      return Optional.empty();
    }
    Text text = new Text(List.of(tokens.split(" ", -1)));
    ObjectNode line = JSON.createObjectNode().put("text", text.plain.toString());
    ObjectNode proposition = line.putArray("propositions").addObject();
    String roleset = example.parents().attr("id");
    proposition.put("roleset", roleset);
    // A particle or an auxiliary is no part of the predicate in the treebank.
    String[] places = predicate.attr("relloc").split(" ", -1);
    String[] words = predicate.text().split(" ", -1);
    int verb = 0;
    for (int i = 1; i < Math.min(places.length, words.length); i++) {
      int shared = StringUtils.getCommonPrefix(words[i], roleset).length();
      verb = shared > StringUtils.getCommonPrefix(words[verb], roleset).length() ? i : verb;
    }
    boolean sound = text.locate(places[verb], places[verb], words[verb], proposition);
    ArrayNode arguments = proposition.putArray("arguments");
    for (Element argument : example.select("propbank > arg")) {
      // The older name of the purpose.
      String role = argument.attr("type").replace("PNC", "PRP");
      ObjectNode span = arguments.addObject().put("role", role);
      sound &=
          roles.contains(Roles.canonical(role))
              && text.locate(argument.attr("start"), argument.attr("end"), argument.text(), span);
    }
    return sound ? Optional.of(line) : Optional.empty();
  }

  /** An example's tokens, joined as people write them. */
  private static final class Text {
    final StringBuilder plain = new StringBuilder();
    private final List<String> tokens;
    private final int[] starts;
    private final int[] ends;

    Text(List<String> tokens) {
      this.tokens = tokens;
      starts = new int[tokens.size()];
      ends = new int[tokens.size()];
      for (int i = 0; i < tokens.size(); i++) {
        String word = SIGNS.getOrDefault(tokens.get(i), tokens.get(i));
        plain.append(i == 0 || CLITIC.matcher(word).matches() ? "" : " ");
        starts[i] = plain.codePointCount(0, plain.length());
        plain.append(word);
        ends[i] = plain.codePointCount(0, plain.length());
      }
    }

    /** Gives a span its offsets, if the tokens of these numbers are the quoted ones. */
    boolean locate(String from, String to, String quoted, ObjectNode span) {
      if (!(from + " " + to).matches("\\d+ \\d+")) {
        return false;
      }
      int first = Integer.parseInt(from);
      int last = Integer.parseInt(to);
      if (first > last || last >= tokens.size()) {
        return false;
      }
      span.put("start", starts[first]).put("end", ends[last]);
      return String.join(" ", tokens.subList(first, last + 1)).equals(quoted);
    }
  }
}
