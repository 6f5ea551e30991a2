package dev.graft.workbench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.graft.OwnEncoder;
import dev.graft.pipeline.Bundled;
import dev.graft.pipeline.Model;
import dev.graft.stage.Training;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EncoderWorkbenchTest {
  @TempDir Path folder;

  @Test
  void aFolderKeepsItsEncoderAndItsVectors() {
    Model model = Model.load(OwnEncoder.MODEL);
    assertThatThrownBy(() -> Workbench.open(folder, model, Fixtures.options(1, 0)))
        .hasMessageContaining("--encoder");
    Options options = new Options(1, 0, 100, null, Training.DEFAULT.withEncoder(OwnEncoder.FOLDER));
    try (Workbench bench = Workbench.open(folder, model, options)) {
      bench.addText(Fixtures.pool());
      Client client = new Client(bench.serve(null));
      client.apply(client.next(), "accept");
      assertThat(client.settle().get("round").asInt()).isEqualTo(1);
    }
    assertThat(folder.resolve("workbench-files/vectors")).isNotEmptyDirectory();
    try (Workbench bench = Workbench.open(folder, null, Fixtures.options(1, 0))) {
      Client client = new Client(bench.serve(null));
      client.apply(client.next(), "accept");
      assertThat(client.settle().get("round").asInt()).isEqualTo(2);
    }
  }

  @Test
  void theLargeModelIsOnOfferUntilTheFirstRound() {
    try (Workbench bench = Workbench.open(folder, null, Fixtures.options(2, 0))) {
      bench.addText(Fixtures.pool());
      Client client = new Client(bench.serve(null));
      client.apply(client.next(), "accept");
      assertThat(client.settle().get("offer").asText()).isEqualTo("en-large");
      assertThat(client.post("offer", "").get("offer").asText()).isEqualTo("en");
      client.apply(client.next(), "accept");
      JsonNode status = client.settle();
      assertThat(status.get("finished").asInt()).isEqualTo(2);
      assertThat(status.get("offer").asText()).isEmpty();
      assertThat(client.send("offer", "").statusCode()).isEqualTo(422);
    }
    try (Workbench bench =
        Workbench.open(folder, Bundled.EN_LARGE.load(), Fixtures.options(2, 0))) {
      assertThat(bench.models.current().round()).isEqualTo(1);
      assertThat(bench.models.current().model().encoding()).isNotNull();
    }
  }
}
