package dev.graft.workbench;

import static dev.graft.workbench.Operations.ACCEPT;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.graft.pipeline.Model;
import dev.graft.workbench.store.Sentences;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Folders that earlier versions left still open with all their work. If this fails, the change
 * breaks users' projects: see CONTRIBUTING.md, and do not make the fixtures anew.
 */
class StoredProjectTest {
  @TempDir Path folder;

  static List<Path> projects() throws IOException {
    try (Stream<Path> files = Files.walk(Path.of("../fixtures"), 2)) {
      return files.filter(file -> file.endsWith("workbench")).toList();
    }
  }

  @ParameterizedTest
  @MethodSource("projects")
  void opensWholeAndGoesOn(Path project) throws IOException {
    PathUtils.copyDirectory(project, folder);
    Path expected = project.resolveSibling("workbench-expected");
    try (Workbench bench = Workbench.open(folder, null, Fixtures.options(3, 25))) {
      Client client = new Client(bench.serve(0));
      int round = client.settle().get("round").asInt();
      JsonNode replies = Client.JSON.readTree(expected.resolve("replies.json").toFile());
      for (Map.Entry<String, JsonNode> call : replies.properties()) {
        // In version 1, "label:" also found lemmas.
        JsonNode reply = client.get(call.getKey().replace("label:mended", "lemma:mended"));
        assertHolds(reply, call.getValue(), call.getKey());
      }
      assertThat(client.get("export?format=conllu-roles").get("content").asText())
          .isEqualTo(Files.readString(expected.resolve("corrections.conllu")));
      assertThat(client.get("export?format=conllu-roles&test=true").get("content").asText())
          .isEqualTo(Files.readString(expected.resolve("held-out.conllu")));
      for (Sentences.Row row : bench.sentences.rows("true")) {
        assertThat(bench.desk.get(row.id()).draft().words()).hasSize(row.sentence().size());
      }
      for (int number = 0; number <= round; number++) {
        Model model = bench.models.load(number);
        model.stages().forEach(kind -> assertThat(model.stage(kind).describe()).isNotEmpty());
      }

      assertThat(
              bench.sentences.count(
                  "held_out = 0 AND spelling IN (SELECT fingerprint FROM learnt)"))
          .as("the sentences that no round may be scored on")
          .isGreaterThanOrEqualTo(bench.models.latest().sentences());

      client.apply(client.next(), ACCEPT);
      client.post("rounds", "");
      assertThat(client.settle().get("round").asInt()).isEqualTo(round + 1);
      Fixtures.await(() -> !bench.rounds.shrinking.isBusy());
      assertThat(folder.resolve("workbench-files/round-" + round + ".graft")).doesNotExist();
      assertThat(project.resolve("workbench-files/round-" + round + ".graft"))
          .hasBinaryContent(bench.models.file(round));

      String download = client.get("export?format=conll09").get("content").asText();
      assertThat(client.post("import?format=conll09", download).get("added").asInt()).isZero();
      JsonNode imported = client.get("files").at("/imports/0");
      assertThat(client.post("imports/" + imported.get("id") + "/undo", "").get("undone"))
          .isEqualTo(imported.get("sentences"));
    }
  }

  /** A later version may add to a reply, but change nothing in it. */
  private static void assertHolds(JsonNode reply, JsonNode expected, String place) {
    if (expected.isObject()) {
      expected.forEachEntry((key, part) -> assertHolds(reply.path(key), part, place + "/" + key));
    } else if (expected.isArray()) {
      assertThat(reply).as(place).hasSameSizeAs(expected);
      for (int i = 0; i < expected.size(); i++) {
        assertHolds(reply.path(i), expected.get(i), place + "/" + i);
      }
    } else {
      assertThat(reply).as(place).isEqualTo(expected);
    }
  }
}
