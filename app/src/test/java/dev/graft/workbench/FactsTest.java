package dev.graft.workbench;

import static dev.graft.workbench.Operations.ANSWER;
import static dev.graft.workbench.Operations.operation;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.graft.cli.Run;
import dev.graft.pipeline.Model;
import dev.graft.stage.Training;
import dev.graft.workbench.run.WorkbenchOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The facts view's side of the server, on the fast English model. */
class FactsTest extends RunningWorkbench {
  static final String RENT = "The tenant shall pay the rent of the flat in March.";
  static final String LEASE =
      """
      # Lease

      %1$s The landlord may inspect the flat if the roof leaks.

      The tenant must not:

      (a) keep animals;

      (b) sublet the flat.

      The agent collects the keys. %1$s Either party may terminate this lease.
      """
          .formatted(RENT);

  private void open(String name, String text) {
    bench =
        Workbench.open(
            folder.resolve("work"),
            Model.bundled(),
            new WorkbenchOptions(20, 20, 100, null, Training.DEFAULT));
    client = new Client(bench.serve(0));
    client.post("pool?name=" + name, text);
    client.settle();
  }

  private JsonNode facts(String query) {
    client.settle();
    return client.get("facts?" + query).get("facts");
  }

  private JsonNode sentenceOf(String verb) {
    return client.get("sentences/" + facts("verb=" + verb).at("/0/sentence"));
  }

  /** A confirmed fact, from each part's role and its first and last word. */
  private static JsonNode fact(int word, String roleset, Object... parts) {
    List<Map<String, Object>> list = new ArrayList<>();
    for (int i = 0; i < parts.length; i += 3) {
      list.add(Map.of("role", parts[i], "first", parts[i + 1], "last", parts[i + 2]));
    }
    return operation(
        "fact",
        "word",
        word,
        "roleset",
        roleset,
        "negated",
        false,
        "parts",
        list,
        "confirmed",
        true,
        "changed",
        true);
  }

  private static List<String> parts(JsonNode listed) {
    return listed
        .at("/fact/parts")
        .valueStream()
        .map(part -> part.get("name").asText() + ": " + part.get("text").asText())
        .toList();
  }

  private void choose(String key, Object value) {
    ObjectNode choices = (ObjectNode) client.get("status").get("choices");
    client.post("choices", choices.set(key, Client.JSON.valueToTree(value)));
    client.settle();
  }

  private String download(String query) {
    client.settle();
    return client.send("facts/file?" + query, null).body();
  }

  @Test
  void theDownloadIsWhatExtractWrites() throws IOException {
    Path file = Files.writeString(folder.resolve("lease.md"), LEASE);
    open("lease.md", LEASE);
    for (String format : List.of("csv", "jsonl")) {
      String expected = Run.of("extract", file, "--to", format).succeeded();
      assertThat(download("format=" + format))
          .isEqualTo(expected.replace(file.toString(), "lease.md"));
    }
    assertThat(parts(facts("verb=keep&polarity=negated&modal=must").get(0)))
        .anyMatch(part -> part.endsWith("The tenant"));
    assertThat(download("format=csv&q=KEYS+agent")).hasLineCount(2);
  }

  @Test
  void aConfirmedFactStandsInEveryCopyAndComesBackFromTheModel() throws IOException {
    open("lease.md", LEASE);
    JsonNode item = sentenceOf("pay");
    assertThat(item.at("/sheet/copies").asInt()).isEqualTo(1);
    ObjectNode edit =
        (ObjectNode)
            fact(4, "pay.01", "ARG0", 1, 2, "ARG1", 5, 6, "due_date", 10, 11, "condition", 8, 9);
    item = client.apply(item, edit.put("negated", true).put("confirmed", false));
    assertThat(client.send(Client.path(item), Client.change(item, ANSWER)).body())
        .contains("not confirmed");
    client.apply(item, edit.put("confirmed", true), ANSWER);
    String before = download("format=csv&verb=pay");
    assertThat(facts("verb=pay&only=confirmed&polarity=negated"))
        .hasSize(2)
        .allSatisfy(
            listed ->
                assertThat(parts(listed))
                    .hasSize(4)
                    .contains("due date: in March", "on what condition: the flat"));

    assertThat(facts("verb=pay").findValuesAsText("sentence"))
        .containsOnly(item.get("id").asText());

    client.post("rounds", "");
    assertThat(download("format=csv&verb=pay"))
        .contains(LEASE.lastIndexOf("pay") + ",", "due_date");
    Path model = Files.write(folder.resolve("model"), bench.models.file(1));
    String again =
        Run.of(
                "extract",
                Files.writeString(folder.resolve("lease.md"), LEASE),
                "-m",
                model,
                "--predicate",
                "pay")
            .succeeded();
    assertThat(again.replace(folder + "/", ""))
        .isEqualTo(download("format=csv&verb=pay"))
        .contains(",true,shall,1.000,");
    assertThat(before).contains("in March");
    // The other facts keep the rules that one role of the user's own must not switch off.
    assertThat(parts(facts("verb=keep").get(0))).anyMatch(part -> part.endsWith("The tenant"));
  }

  @Test
  void onlyWhatWasLookedAtIsLearnt() {
    open("lease.md", LEASE);
    JsonNode item = sentenceOf("inspect");
    client.apply(item, fact(4, "inspect.01", "ARG0", 1, 2), ANSWER);
    String export = export("format=conllu");
    assertThat(export).contains("RoleSpan=4:1-2", "# partial").doesNotContain("leak.0", "nsubj");
    client.apply(sentenceOf("collect"), operation("predicate", "word", 3, "on", false), ANSWER);
    client.post("rounds", "");
    assertThat(facts("verb=leak")).hasSize(1);
    assertThat(parts(facts("verb=inspect").get(0))).hasSize(1);
    assertThat(facts("verb=collect")).isEmpty();
    assertThat(bench.models.current().model().memory().size()).isEqualTo(2);
  }

  @Test
  void mendingAFactLeavesTheRestOfAnAcceptedSentence() {
    open("lease.md", LEASE);
    client.apply(sentenceOf("pay"), Operations.ACCEPT);
    String before = export("format=conllx");
    assertThat(
            client
                .apply(sentenceOf("pay"), fact(4, "pay.01", "ARG0", 1, 2), ANSWER)
                .get("state")
                .asText())
        .isEqualTo("done");
    assertThat(export("format=conllx")).isEqualTo(before);
    assertThat(export("format=conllu"))
        .contains("4:ARGM-MOD", "4:V")
        .doesNotContain("ARGM-TMP", "unchecked");
  }

  @Test
  void meaningsNameNoRoleByItsNumber() {
    open(
        "a.txt",
        "The clause concerns us. It represents the firm. We remit the fee. They elect a chair.");
    for (JsonNode listed : facts("")) {
      JsonNode sheet = client.get("sentences/" + listed.get("sentence")).get("sheet");
      assertThat(sheet.findValuesAsText("name").toString() + sheet.findValuesAsText("meaning"))
          .doesNotContainPattern("(?i)arg ?\\d");
    }
  }

  @Test
  void selectionKeepsToWhatMattersAndAsksNoTextTwice() {
    open("lease.md", LEASE);
    assertThat(client.get("facts/facets").at("/verbs/0/name").asText()).isEqualTo("pay");
    choose(
        "interests",
        Map.of("verbs", List.of("Pay"), "pattern", "pattern { V -[obj]-> X; X [lemma=key] }"));
    List<String> asked = new ArrayList<>();
    for (JsonNode item = client.next();
        !item.isNull();
        item = client.post("next", "").get("item")) {
      item.at("/sheet/facts")
          .valueStream()
          .filter(shown -> shown.get("asked").asBoolean())
          .forEach(shown -> asked.add(shown.at("/fact/lemma").asText()));
      client.apply(item, Operations.SKIP);
      client.settle();
    }
    assertThat(asked).containsExactlyInAnyOrder("pay", "collect");
  }

  @Test
  void aBlindChoiceCountsForTheModelWhoseReadingItWas() {
    List<String> lines = new ArrayList<>();
    for (String who : List.of("firm", "buyer", "agent", "bank", "owner", "seller")) {
      for (String what : List.of("old invoices", "any new letters", "all of these notices")) {
        lines.add("The %s has received %s.".formatted(who, what));
      }
    }
    open(
        "a.txt",
        String.join("\n\n", lines) + "\n\nWe received it. They often receive cheques today.");
    for (String word : List.of("we+it", "cheques")) {
      JsonNode item = client.get("sentences/" + facts("q=" + word).at("/0/sentence"));
      int verb = item.at("/sheet/facts/0/fact/word").asInt();
      client.apply(
          item, fact(verb, "receive.01", "getter", 1, 1, "paper", verb + 1, verb + 1), ANSWER);
    }
    client.post("rounds", "");
    assertThat(facts("only=changed&verb=receive"))
        .hasSize(lines.size())
        .allSatisfy(listed -> assertThat(listed.has("earlier")).isTrue());
    choose("interests", Map.of("verbs", List.of("receive"), "pattern", ""));
    Fixtures.await(() -> client.get("comparison").get("differing").asInt() == lines.size());
    JsonNode standing = client.get("comparison");
    for (int i = 0; i < lines.size(); i++) {
      assertThat(standing.get("gain").isNull()).isEqualTo(i < 10);
      JsonNode next = standing.get("next");
      boolean adaptedFirst = !next.at("/pair/first").toString().contains("ARG");
      String verdict = i < 2 ? "neither" : adaptedFirst == i >= 6 ? "first" : "second";
      standing =
          client.post(
              "comparison",
              Client.JSON.valueToTree(Map.of("id", next.get("id"), "verdict", verdict)));
    }
    assertThat(
            List.of(
                standing.get("better").asInt(),
                standing.get("worse").asInt(),
                standing.get("compared").asInt()))
        .containsExactly(12, 4, 18);
    assertThat(standing.at("/gain/value").asDouble()).isEqualTo(100.0 * 8 / 18);
  }

  @Test
  void aSecondAnnotatorsExportIsComparedAndSettled() {
    open("lease.md", LEASE);
    choose("annotator", "second\nreader");
    client.apply(sentenceOf("pay"), fact(4, "pay.01", "ARG0", 1, 2, "ARG1", 5, 9), ANSWER);
    client.apply(sentenceOf("collect"), fact(3, "collect.01", "ARG0", 1, 2), ANSWER);
    client.apply(
        sentenceOf("inspect"),
        fact(4, "inspect.01", "ARG0", 1, 2),
        fact(10, "leak.01", "ARG0", 8, 9),
        ANSWER);
    String theirs = export("format=conllu");
    assertThat(client.post("import?name=own.conllu", theirs).get("compared").asInt()).isZero();
    choose("annotator", "first");
    client.apply(sentenceOf("pay"), fact(4, "pay.01", "ARG0", 1, 2, "ARG1", 5, 6), ANSWER);
    client.apply(sentenceOf("collect"), operation("predicate", "word", 3, "on", false), ANSWER);
    client.apply(sentenceOf("inspect"), operation("forget", "word", 10), ANSWER);
    assertThat(client.post("import?name=b.conllu", theirs).get("compared").asInt()).isEqualTo(3);

    JsonNode overview = client.get("opinions");
    assertThat(overview.at("/annotators/0/name").asText()).isEqualTo("second reader");
    assertThat(overview.at("/annotators/0/agreement/proposition").toString())
        .isEqualTo("{\"same\":1,\"shared\":3}");
    assertThat(overview.get("left").asInt()).isEqualTo(3);
    for (JsonNode own : overview.get("disagreements")) {
      JsonNode adopt =
          operation(
              "adopt",
              "opinion",
              own.get("opinion"),
              "kind",
              own.get("kind"),
              "word",
              own.get("word"));
      if (own.get("word").asInt() == 3) {
        client.post("opinions/uphold", adopt);
      } else {
        assertThat(
                client
                    .apply(client.get("sentences/" + own.get("sentence")), adopt)
                    .get("state")
                    .asText())
            .isEqualTo("partial");
      }
    }
    assertThat(client.get("opinions").get("left").asInt()).isZero();
    assertThat(client.get("opinions").get("annotators")).isEqualTo(overview.get("annotators"));
    assertThat(export("format=conllu")).contains("RoleSpan=4:5-9", "leak.01", "Predicate=No");
  }

  @Test
  void anImportWithOtherSentenceBreaksTakesThePlaceOfItsText() {
    String text =
        "The firm pays the costs; the buyer pays the tax. Stop. The agent signs the deed. We both agree to all of this.";
    open("a.txt", text);
    client.apply(sentenceOf("agree"), fact(3, "agree.01", "ARG0", 1, 2), ANSWER);
    StringBuilder file = new StringBuilder();
    for (String sentence :
        List.of(
            "The firm pays the costs ;",
            "the buyer pays the tax . Stop .",
            "The agent signs the deed . We both")) {
      String[] words = sentence.split(" ", -1);
      for (int id = 1; id <= words.length; id++) {
        file.append(
            "%d\t%s\t_\t_\t_\t_\t%d\t%s\t_\t_\n"
                .formatted(id, words[id - 1], id - 1, id == 1 ? "root" : "dep"));
      }
      file.append('\n');
    }
    JsonNode imported = client.post("import?name=gold.conllu", file.toString());
    assertThat(List.of(imported.get("added").asInt(), imported.get("overlapping").asInt()))
        .containsExactly(2, 1);
    List<String> rows =
        bench.sentences.rows("true ORDER BY source, position").stream()
            .map(row -> row.state() + " " + row.text().replace(" ", ""))
            .toList();
    assertThat(rows)
        .extracting(row -> row.replace("queued", "pool"))
        .containsExactly(
            "done Thefirmpaysthecosts;",
            "done thebuyerpaysthetax.Stop.",
            "pool Theagentsignsthedeed.",
            "partial Webothagreetoallofthis.");
    // In such a tree, which verb the model takes for a predicate is a matter of chance.
    assertThat(download("format=csv&q=tax"))
        .containsAnyOf(
            ",pays," + text.lastIndexOf("pays") + ",", ",Stop," + text.indexOf("Stop") + ",");
  }
}
