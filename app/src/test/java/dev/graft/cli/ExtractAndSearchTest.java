package dev.graft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExtractAndSearchTest {
  static final String TEXT =
      "The Buyer shall pay the price. The Seller shall not sell the car.\n\nThe fee was paid by the bank.\n";
  static final String PASSIVE =
      "pattern { V [upos=VERB]; V -[nsubj:pass]-> S; V -[obl:agent]-> A }";

  @TempDir static Path folder;
  private static Path text;
  private static Path annotated;

  @BeforeAll
  static void annotate() throws IOException {
    text = Files.writeString(folder.resolve("deal.txt"), TEXT);
    annotated = folder.resolve("deal.conllu");
    Run.of("annotate", text, "--confidence", "-o", annotated).succeeded();
  }

  private static List<String> column(Run run, String name) {
    List<List<String>> rows =
        run.succeeded().lines().map(line -> List.of(line.split("\t", -1))).toList();
    return rows.stream().skip(1).map(row -> row.get(rows.get(0).indexOf(name))).toList();
  }

  @Test
  void extractWritesTheColumnsAndCanRunAgain() throws IOException {
    Path csv = folder.resolve("facts.csv");
    Run.of("extract", text, "-o", csv).succeeded();
    Run.of("extract", text, "--negated", "-o", csv).succeeded();
    List<String> lines = Files.readAllLines(csv);
    assertThat(lines.get(0))
        .isEqualTo(
            "\ufeffdocument,sentence_id,sentence,predicate,start,end,roleset,meaning,negated,modal,"
                + "confidence,ARG0,ARG1,ARG2,ARG3,ARG4,time,place,manner,condition,purpose,cause");
    assertThat(lines.subList(1, lines.size()))
        .singleElement()
        .asString()
        .startsWith("deal,deal-1-2,The Seller shall not sell the car.,sell,52,56,sell.01,")
        .containsPattern(",true,shall,0\\.\\d{3},The Seller,the car,");
    assertThat(Run.withInput("", "extract").succeeded()).hasLineCount(1);
  }

  @Test
  void aSavedAnnotationGivesTheSameFacts() {
    for (String name : List.of("document", "ARG0", "ARG1", "meaning", "negated", "confidence")) {
      assertThat(column(Run.of("extract", annotated, "--to", "tsv"), name))
          .hasSize(3)
          .isEqualTo(column(Run.of("extract", text, "--to", "tsv"), name));
    }
  }

  @Test
  void aFullVerbKeepsItsRowBesideANoun() {
    String text = "The Borrower shall pay interest on the Loan. The Bank shall make a decision.";
    Run run = Run.withInput(text, "extract", "--to", "tsv");
    assertThat(column(run, "predicate")).contains("pay", "decision").doesNotContain("make");
    assertThat(column(run, "ARG1").get(0)).startsWith("interest");
  }

  @Test
  void filtersCombine() {
    assertThat(column(Run.of("extract", text, "--to", "tsv", "--predicate", "pay"), "ARG0"))
        .containsExactly("The Buyer", "the bank");
    assertThat(
            column(
                Run.of(
                    "extract",
                    text,
                    "--to",
                    "tsv",
                    "--predicate",
                    "pay.01,sell.01",
                    "--modal",
                    "Shall",
                    "--affirmed"),
                "ARG0"))
        .containsExactly("The Buyer");
    assertThat(column(Run.of("extract", text, "--to", "tsv", "--modal", "none"), "ARG0"))
        .containsExactly("the bank");
    assertThat(column(Run.of("extract", text, "--to", "tsv", "--min-confidence", "1"), "ARG0"))
        .isEmpty();
  }

  @Test
  void jsonLinesHasOffsets() throws IOException {
    String line = Run.of("extract", text, "--to", "jsonl", "--negated").succeeded();
    JsonNode agent = new ObjectMapper().readTree(line).at("/arguments/0");
    assertThat(agent.get("role").asText()).isEqualTo("ARG0");
    assertThat(TEXT.substring(agent.get("start").asInt(), agent.get("end").asInt()))
        .isEqualTo("The Seller");
  }

  @Test
  void aModelsOwnRolesAreColumns() throws IOException {
    String own =
        Run.of("convert", annotated, "--to", "conllu-roles")
            .succeeded()
            .replace("ARG0", "Payer")
            .replace("ARG1", "Sum")
            .replaceAll("# unchecked.*\n", "");
    Path model = folder.resolve("own.graft");
    Run.of(
            "train",
            Files.writeString(folder.resolve("own.conllu"), own.repeat(10)),
            "--stages",
            "srl",
            "-o",
            model)
        .succeeded();
    Run run =
        Run.withInput(
            Run.of("annotate", text, "--stages", "tokenize,tag,parse").succeeded(),
            "extract",
            "-m",
            model,
            "--to",
            "tsv");
    assertThat(column(run, "Payer")).containsExactly("The Buyer", "The Seller", "the bank");
    assertThat(column(run, "ARG0")).containsOnly("");
  }

  @Test
  void badCallsAreExplained() {
    Run.of("extract", text, "-o", folder.resolve("a.xlsx")).failed(2, ".csv");
    Run.of("extract", text, "--to", "conllu").failed(2, "csv, tsv, jsonl");
    Run.of("extract", text, "--min-confidence", "90").failed(2, "from 0 to 1");
    Run.of("extract", text, "--negated", "--affirmed").failed(2, "exclude each other");
    Run.withInput(Run.of("annotate", text).succeeded(), "extract", "--min-confidence", "0.9")
        .failed(1, "--confidence");
    Run.of("search", "pattern { e: X -> Y }", annotated).failed(2, "column 11", "named edges");
    Run.of("search", PASSIVE, annotated, "--count", "X.lemma").failed(2, "[V, S, A]");
  }

  @Test
  void searchShowsMatchesInEachForm() {
    String line = "deal-2-1\tThe [S fee] was [V paid] by the [A bank].\n";
    assertThat(Run.of("search", PASSIVE, annotated).succeeded()).isEqualTo(line);
    assertThat(Run.of("search", PASSIVE, text).succeeded()).isEqualTo(line);
    assertThat(Run.of("search", PASSIVE, annotated).err()).contains("1 of 3 sentences");
    assertThat(Run.of("search", PASSIVE, annotated, "--to", "lines").succeeded())
        .isEqualTo("The fee was paid by the bank.\n");
    assertThat(column(Run.of("search", PASSIVE, annotated, "--to", "tsv"), "V.lemma"))
        .containsExactly("pay");
    assertThat(
            Run.of("search", "pattern { V -[ARG0]-> X }", annotated, "--count", "V.roleset")
                .succeeded())
        .isEqualTo("count\tV.roleset\n2\tpay.01\n1\tsell.01\n");
  }

  @Test
  void aTableOfMatchesCanBeMadeAgain() throws IOException {
    Path csv = folder.resolve("matches.csv");
    Run.of("search", PASSIVE, annotated, "-o", csv).succeeded();
    Run.of("search", PASSIVE, annotated, "--count", "A.lemma", "-o", csv).succeeded();
    assertThat(Files.readAllLines(csv)).containsExactly("\ufeffcount,A.lemma", "1,bank");
  }

  @Test
  void selectTakesTheSamePatterns() {
    Run run = Run.of("select", text, "--sentences", "3", "--where", PASSIVE, "--to", "lines");
    assertThat(run.succeeded()).isEqualTo("The fee was paid by the bank.\n");
    assertThat(run.err()).contains("dropped 2: no match for the pattern");
    Run.of(
            "select",
            text,
            "--sentences",
            "3",
            "--for",
            "trees",
            "--where",
            "pattern { V -[ARG0]-> X }")
        .failed(2, "--for both");
  }

  @Test
  void searchSaysWhenTheInputLacksRolesAndMarksThoseItAdds() {
    String trees =
        Run.of("annotate", text, "--stages", "tokenize,tag,parse")
            .succeeded()
            .replaceAll("# unchecked.*\n", "");
    String pattern = "pattern { V [roleset=sell.01] }";
    assertThat(Run.withInput(trees, "search", pattern).err()).contains("no roles");
    assertThat(Run.withInput(trees, "search", pattern, "-m", "en", "--to", "conllu").succeeded())
        .contains("sell.01")
        .containsPattern("# unchecked = .*srl");
  }
}
