package dev.graft.serve;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

class FactsApiTest {
  private static final Client CLIENT = new Client(null, 1);
  private static final String TEXT =
      "The Buyer shall pay the price. The Seller shall not sell the car.";
  private static final String AGENTS = "pattern { V -[ARG0]-> X }";

  @AfterAll
  static void stop() {
    CLIENT.close();
  }

  private static HttpResponse<String> post(String path, Map<String, ?> call) throws Exception {
    return CLIENT.post(path, "application/json", Reply.json(call).body());
  }

  @Test
  void extracts() throws Exception {
    JsonNode facts = Client.json(post("/v1/extract", Map.of("text", TEXT, "negated", true)));
    assertThat(facts.get("facts").findValuesAsText("ARG0")).containsExactly("The Seller");
    assertThat(post("/v1/extract", Map.of("text", TEXT, "to", "csv")).body()).hasLineCount(3);
  }

  @Test
  void takesDocumentsAndFiles() throws Exception {
    List<?> documents =
        List.of(
            Map.of("id", "a", "text", "We left.", "year", 2020),
            Map.of("id", "b", "text", "They came."));
    JsonNode found = Client.json(post("/v1/annotate", Map.of("documents", documents)));
    assertThat(found.findValuesAsText("document")).containsExactly("a", "b");
    assertThat(found.at("/sentences/0/metadata/year").asText()).isEqualTo("2020");
    assertThat(post("/v1/annotate", Map.of("documents", List.of(Map.of("body", "x")))).body())
        .contains("documents:1", "no field 'text'");

    String page =
        Base64.getEncoder()
            .encodeToString(
                "<nav>Go home</nav><p>We sold it.</p>".getBytes(StandardCharsets.UTF_8));
    JsonNode facts =
        Client.json(
            post(
                "/v1/extract",
                Map.of("files", List.of(Map.of("name", "a.html", "content", page)))));
    assertThat(facts.findValuesAsText("sentence")).containsExactly("We sold it.");
    assertThat(
            post("/v1/extract", Map.of("files", List.of(Map.of("name", "a.pdf", "content", page))))
                .body())
        .contains("a.pdf", "damaged");
  }

  @Test
  void searches() throws Exception {
    JsonNode found = Client.json(post("/v1/search", Map.of("text", TEXT, "pattern", AGENTS)));
    assertThat(found.get("matches").findValuesAsText("X.form")).containsExactly("Buyer", "Seller");
    assertThat(
            post("/v1/search", Map.of("text", TEXT, "pattern", AGENTS, "count", List.of("V.upos")))
                .body())
        .isEqualTo("{\"counts\":[{\"count\":2,\"V.upos\":\"VERB\"}]}");
  }

  @Test
  void refusesBadPatternsAndHugeAnswers() throws Exception {
    HttpResponse<String> bad = post("/v1/search", Map.of("text", TEXT, "pattern", "pattern {"));
    assertThat(bad.statusCode()).isEqualTo(400);
    assertThat(bad.body()).contains("column 10");
    HttpResponse<String> huge =
        post(
            "/v1/search",
            Map.of("text", "a ".repeat(50), "from", "tokens", "pattern", "pattern {A[];B[];C[]}"));
    assertThat(huge.statusCode()).isEqualTo(400);
    assertThat(huge.body()).contains("the answer would pass");
    // A table that waits for later metadata is refused as it grows, like one that streams.
    String records = "{\"text\":\"%s\",\"year\":1}".formatted("a ".repeat(50));
    assertThat(
            post(
                    "/v1/search",
                    Map.of(
                        "text",
                        records,
                        "from",
                        "records",
                        "to",
                        "csv",
                        "pattern",
                        "pattern {A[];B[];C[]}"))
                .body())
        .contains("the answer would pass");
  }

  @Test
  void openApiHasEveryField() throws Exception {
    JsonNode schemas =
        Client.json(CLIENT.send(CLIENT.to("/openapi.json"))).at("/components/schemas");
    Map.of("Extraction", FactsApi.EXTRACT, "Search", FactsApi.SEARCH)
        .forEach(
            (name, fields) ->
                assertThat(schemas.get(name).get("properties").properties())
                    .map(Map.Entry::getKey)
                    .containsAll(JsonCall.INPUT.keySet())
                    .filteredOn(key -> !JsonCall.INPUT.containsKey(key))
                    .containsExactlyInAnyOrderElementsOf(fields.keySet()));
  }
}
