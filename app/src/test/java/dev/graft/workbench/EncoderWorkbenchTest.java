package dev.graft.workbench;

import static dev.graft.workbench.Operations.ACCEPT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.graft.OwnEncoder;
import dev.graft.active.Task;
import dev.graft.format.Input;
import dev.graft.learn.Settings;
import dev.graft.pipeline.Bundled;
import dev.graft.pipeline.Model;
import dev.graft.pipeline.Provenance;
import dev.graft.stage.Training;
import dev.graft.workbench.run.WorkbenchOptions;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EncoderWorkbenchTest {
  @TempDir Path folder;

  private static WorkbenchOptions options(int batch, Path encoder) {
    Training brief = Training.DEFAULT.with(new Settings(OwnEncoder.BRIEF));
    return new WorkbenchOptions(batch, 0, 100, Task.BOTH, brief.withEncoder(encoder));
  }

  @Test
  void aFolderKeepsItsEncoderAndItsVectors() {
    Model model = Model.load(OwnEncoder.MODEL);
    assertThatThrownBy(() -> Workbench.open(folder, model, options(1, null)))
        .hasMessageContaining("--encoder");
    try (Workbench bench = Workbench.open(folder, model, options(1, OwnEncoder.FOLDER))) {
      bench.addText(Fixtures.pool());
      Client client = new Client(bench.serve(null));
      client.apply(client.next(), ACCEPT);
      assertThat(client.settle().get("round").asInt()).isEqualTo(1);
    }
    assertThat(folder.resolve("workbench-files/vectors")).isNotEmptyDirectory();
    try (Workbench bench = Workbench.open(folder, null, options(1, null))) {
      Client client = new Client(bench.serve(null));
      client.apply(client.next(), ACCEPT);
      assertThat(client.settle().get("round").asInt()).isEqualTo(2);
    }
  }

  @Test
  void theFastModelLearnsFromItsPoolUnaskedAndOnce() {
    String text =
        IntStream.range(0, 150)
            .mapToObj(
                i ->
                    "Wash the cells in well %d twice, and keep the plate on ice overnight."
                        .formatted(i))
            .collect(Collectors.joining(" "));
    for (int run = 0; run < 2; run++) {
      try (Workbench bench = Workbench.open(folder, Model.bundled(), options(1, null))) {
        bench.addText(Input.of("pool.txt", text));
        Client client = new Client(bench.serve(null));
        client.settle();
        Fixtures.await(() -> !client.get("status").get("teaching").asBoolean());
        assertThat(client.settle().get("round").asInt()).isEqualTo(1 + run);
        if (run == 0) {
          client.apply(client.next(), ACCEPT);
          client.settle();
        }
        assertThat(bench.models.current().model().ancestry())
            .anyMatch(
                step ->
                    step.facts()
                        .contains(new Provenance.Fact("teacher", Bundled.EN_LARGE.load().hash())));
      }
    }
  }

  @Test
  void aProjectStartsFromTheLargeModelAndCanSwitchUntilTheFirstRound() {
    try (Workbench bench = Workbench.open(folder, null, options(2, null))) {
      bench.addText(Fixtures.pool());
      Client client = new Client(bench.serve(null));
      client.apply(client.next(), ACCEPT);
      assertThat(client.settle().get("model").asText()).isEqualTo("en-large");
      assertThat(client.post("start/en", "").get("offer").asText()).isEqualTo("en-large");
      for (int clicks = 0; clicks < 2; clicks++) {
        assertThat(client.post("start/en-large", "").get("model").asText()).isEqualTo("en-large");
      }
      client.apply(client.next(), ACCEPT);
      JsonNode status = client.settle();
      assertThat(status.get("finished").asInt()).isEqualTo(2);
      assertThat(status.get("offer").asText()).isEmpty();
      assertThat(client.send("start/en", "").statusCode()).isEqualTo(422);
    }
    try (Workbench bench = Workbench.open(folder, Bundled.EN_LARGE.load(), options(2, null))) {
      assertThat(bench.models.current().round()).isEqualTo(1);
      assertThat(bench.models.current().model().encoder()).isNotNull();
    }
  }
}
