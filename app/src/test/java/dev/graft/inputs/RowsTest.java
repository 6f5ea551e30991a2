package dev.graft.inputs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graft.AnnotateOptions;
import dev.graft.Data;
import dev.graft.Graft;
import dev.graft.cli.Run;
import dev.graft.inputs.Door.Outcome;
import dev.graft.inputs.table.Editors;
import dev.graft.inputs.table.Row;
import dev.graft.pipeline.Model;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** Awkward but sound input, annotated through each interface. */
class RowsTest {
  private static final Graft ENGLISH = Graft.english();

  @TempDir static Path folder;
  private static Web web;

  @BeforeAll
  static void start() {
    web = new Web(Model.bundled(), folder);
  }

  @AfterAll
  static void stop() {
    web.close();
  }

  @ParameterizedTest
  @FieldSource("dev.graft.inputs.table.Row#ALL_ROWS")
  void isAnnotatedRightly(Row row) throws Exception {
    String[] stages = row.stages().split(",");
    Data data = Data.string(row.input(), row.from());
    String output =
        Data.of(ENGLISH.annotate(data, new AnnotateOptions().stages(stages))).render(row.to());
    row.verify(output);

    Path file = Files.writeString(folder.resolve("text"), row.input());
    Run run =
        Run.of("annotate", file, "--from", row.from(), "--to", row.to(), "--stages", row.stages());
    assertThat(run.succeeded()).isEqualTo(output);

    Map<String, Object> call =
        Map.of(
            "text",
            row.input(),
            "from",
            row.from(),
            "to",
            row.to(),
            "stages",
            List.of(stages),
            "confidence",
            false);
    assertThat(web.annotate(call)).isEqualTo(new Outcome(false, output));
  }

  @Test
  void halfACharacterIsNeverTurnedIntoAQuestionMark() throws Exception {
    Outcome outcome = web.annotate(Map.of("text", "Fine.\nCut \ud83d"));
    assertThat(outcome.refused()).isTrue();
    assertThat(outcome.text()).contains("text:2: ", "surrogate");
  }

  @Test
  void anEncodingCanBeNamed() throws IOException {
    Path file = Files.writeString(folder.resolve("old.txt"), "“Café”", Editors.WINDOWS);
    Run.of("annotate", file).failed(1, "old.txt:1: ", "--encoding");
    assertThat(Run.of("annotate", file, "--encoding", "windows-1252").succeeded())
        .contains("# text = “Café”");
  }
}
