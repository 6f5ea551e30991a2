package dev.graft.serve;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.graft.cli.Main;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProtocolTest {
  private static final String TEXT =
      "The café  didn't open.\nWe paid 5% & left.\n\nThe court denied the <b>motion</b>.";
  private static final Client CLIENT = new Client(null, 4);

  @TempDir Path folder;

  @AfterAll
  static void stop() {
    CLIENT.close();
  }

  private String command(String... options) throws Exception {
    Path in = Files.writeString(folder.resolve("text.txt"), TEXT);
    Path out = folder.resolve("out");
    List<String> call = new ArrayList<>(List.of("annotate", in.toString(), "-o", out.toString()));
    call.addAll(List.of(options));
    assertThat(Main.run(call.toArray(String[]::new))).isZero();
    return Files.readString(out);
  }

  private static String result(HttpResponse<String> response) throws Exception {
    return Client.json(response).get("result").asText();
  }

  private static String result(String... form) throws Exception {
    return result(CLIENT.process(form));
  }

  @Test
  void getFormAndMultipartGiveTheCommandsResult() throws Exception {
    String expected = command("--stages", "tokenize,tag,parse");
    String[] form = {"data", TEXT, "tokenizer", "", "tagger", "", "parser", "", "model", "english"};
    assertThat(result(form)).isEqualTo(expected);
    assertThat(result(CLIENT.send(CLIENT.to("/process?" + Client.encoded(form)))))
        .isEqualTo(expected);
    String parts =
        "--b\r\nContent-Disposition: form-data; name=\"data\"; filename=\"a.txt\"\r\n"
            + "Content-Transfer-Encoding: 8bit\r\n\r\n"
            + TEXT
            + "\r\n--b\r\nContent-Disposition: form-data; name=\"tagger\"\r\n\r\n\r\n--b--\r\n";
    String path = "/process?tokenizer&parser";
    String type = "multipart/form-data; boundary=\"b\"";
    assertThat(result(CLIENT.post(path, type, parts.getBytes(UTF_8)))).isEqualTo(expected);
    assertThat(CLIENT.post(path, type, parts.getBytes(ISO_8859_1)).body()).contains("UTF-8");
    assertThat(CLIENT.post(path, type, "--b\r\nx".getBytes(UTF_8)).statusCode()).isEqualTo(400);
    assertThat(CLIENT.post(path, "multipart/form-data", new byte[1]).statusCode()).isEqualTo(400);
    assertThat(result("data", result("data", TEXT, "tokenizer", ""), "tagger", "", "parser", ""))
        .isEqualTo(expected);
  }

  @Test
  void predictionsAreMarkedWhateverTheInput() throws Exception {
    assertThat(result("data", "It works.", "tokenizer", "ranges"))
        .contains("# unchecked = tokenize:");
    for (String format : List.of("horizontal", "vertical", "conllu")) {
      String data = format.equals("conllu") ? "1\tYes" + "\t_".repeat(8) + "\n" : "Yes\n";
      assertThat(result("data", data, "input", format, "tagger", "", "parser", ""))
          .containsPattern("# unchecked = words:\\w+ tag:\\w+ parse:\\w+ length:\\d+\n");
    }
  }

  @Test
  void listsItsModel() throws Exception {
    JsonNode models = Client.json(CLIENT.send(CLIENT.to("/models")));
    assertThat(models.get("default_model").asText()).isEqualTo("english-web");
    assertThat(models.at("/models/english-web"))
        .hasToString("[\"tokenizer\",\"tagger\",\"parser\"]");
  }

  @Test
  void followsTheTokenizersOptions() throws Exception {
    String text = "\ud83d\ude00 We  left\nthey stayed";
    assertThat(result("data", text, "tokenizer", "ranges"))
        .contains("SpacesAfter=\\s\\s|TokenRange=2:4");
    assertThat(result("data", text, "tokenizer", "normalized_spaces")).doesNotContain("Spaces");
    assertThat(result("data", text, "tokenizer", "presegmented;ranges", "output", "horizontal"))
        .isEqualTo("\ud83d\ude00 We left\nthey stayed\n");
  }

  @Test
  void keepsParagraphsAndLeadingSpacesAsUdpipeDoes() throws Exception {
    String lines = "a b\nc\n\nd\n";
    String words = "a\nb\n\nc\n\n\nd\n\n";
    assertThat(result("data", lines, "input", "horizontal", "output", "vertical=paragraphs"))
        .isEqualTo(words);
    assertThat(result("data", words, "input", "vertical", "output", "horizontal=paragraphs"))
        .isEqualTo(lines);
    String conllu = result("data", "\n  We left. They stayed.", "tokenizer", "");
    assertThat(conllu).containsOnlyOnce("SpacesBefore=\\n\\s\\s");
    assertThat(result("data", conllu, "output", "plaintext")).startsWith("\n  We left. They");
  }

  @Test
  void readsAndWritesUdpipesFormats() throws Exception {
    String horizontal = "New\u00a0York sleeps\nno\n";
    String vertical = "New York\nsleeps\n\nno\n\n";
    assertThat(result("data", horizontal, "input", "horizontal", "output", "vertical"))
        .isEqualTo(vertical);
    assertThat(
            result(
                "data",
                "New York\tX\r\nsleeps\r\n\r\nno",
                "input",
                "vertical",
                "output",
                "horizontal"))
        .isEqualTo(horizontal);
    assertThat(result("data", TEXT, "tokenizer", "", "output", "plaintext")).isEqualTo(TEXT);
    String conllu = result("data", TEXT, "tokenizer", "");
    assertThat(result("data", conllu, "output", "plaintext")).isEqualTo(TEXT + " ");
    assertThat(result("data", conllu, "output", "plaintext=normalized_spaces"))
        .isEqualTo(TEXT.replace("  ", " ") + "\n");
    assertThat(result("data", conllu, "output", "horizontal=paragraphs")).contains(".\n\nThe");
  }

  @ParameterizedTest
  @CsvSource({
    "data=a&tokenizer=joint_with_parsing, 'joint_with_parsing'",
    "data=a&input=generic_tokenizer, 'generic_tokenizer'",
    "data=a&output=matxin, 'matxin'",
    "data=a&output=conllu%3Dv1, 'v1'",
    "data=a&parser=beam_search%3D5, beam_search",
    "data=a&model=czech, 'czech'",
    "data=a&model=eng, 'eng'",
    "data=a&taggger=, 'taggger'",
    "data=a&data=b, twice",
    "tokenizer=, 'data'",
    "data=%E9, UTF-8",
    "data=1%09a, text:1:"
  })
  void refusesByName(String query, String named) throws Exception {
    HttpResponse<String> response = CLIENT.send(CLIENT.to("/process?" + query));
    assertThat(response.statusCode()).isEqualTo(400);
    assertThat(response.body()).contains(named);
  }

  @Test
  void theJsonApiGivesTheCommandsResult() throws Exception {
    String lines = String.join(",", command("--confidence", "--to", "jsonl").lines().toList());
    assertThat(Client.json(CLIENT.annotate(Map.of("text", TEXT))).get("sentences"))
        .isEqualTo(Reply.JSON.readTree("[" + lines + "]"));
    assertThat(CLIENT.annotate(Map.of("text", TEXT, "to", "conllu", "confidence", false)).body())
        .isEqualTo(command());
    assertThat(Client.json(CLIENT.annotate(Map.of("text", " "))).get("sentences")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"text":"a","stage":[]}       | 'stage'
          {"text":"a","stages":["x"]}   | 'x'
          {"text":"a","keep":"no"}      | boolean
          {"text":"a","from":"svg"}     | output only
          {"text":"a","text":"b"}       | Duplicate
          {"text":"a"                   | not JSON
          ["a"]                         | object
          """)
  void theJsonApiNamesWhatIsWrong(String body, String named) throws Exception {
    HttpResponse<String> response = CLIENT.annotate(body);
    assertThat(response.statusCode()).isEqualTo(400);
    assertThat(Reply.JSON.readTree(response.body()).get("error").asText()).contains(named);
  }

  @Test
  void openApiDescribesTheCallAndItsAnswer() throws Exception {
    JsonNode api = Client.json(CLIENT.send(CLIENT.to("/openapi.json")));
    assertThat(api.at("/components/schemas/Request/properties").properties())
        .map(Map.Entry::getKey)
        .containsAll(JsonCall.INPUT.keySet())
        .filteredOn(key -> !JsonCall.INPUT.containsKey(key))
        .containsExactlyInAnyOrderElementsOf(JsonApi.FIELDS.keySet());
    String schema = "/responses/200/content/application~1json/schema";
    JsonNode answer = Client.json(CLIENT.annotate(Map.of("text", TEXT)));
    conforms(answer, api.at("/paths/~1v1~1annotate/post" + schema), api);
    for (String path : List.of("/v1/model", "/health")) {
      JsonNode described = api.get("paths").get(path).at("/get" + schema);
      conforms(Client.json(CLIENT.send(CLIENT.to(path))), described, api);
    }
  }

  private static void conforms(JsonNode value, JsonNode given, JsonNode api) {
    JsonNode schema = given.has("$ref") ? api.at(given.get("$ref").asText().substring(1)) : given;
    assertThat(schema.path("type").asText().replace("integer", "number"))
        .as("the type of %s", value)
        .isEqualToIgnoringCase(value.getNodeType().name());
    schema.path("required").forEach(key -> assertThat(value.has(key.asText())).isTrue());
    value.forEachEntry((key, part) -> conforms(part, schema.path("properties").path(key), api));
    if (value.isArray()) {
      value.forEach(item -> conforms(item, schema.path("items"), api));
    }
  }
}
