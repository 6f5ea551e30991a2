package dev.graft.workbench;

import static dev.graft.workbench.Operations.ACCEPT;
import static dev.graft.workbench.Operations.tag;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.graft.format.Corpus;
import dev.graft.format.Format;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The real command on a small file system of its own, which only its process sees. */
@EnabledOnOs(OS.LINUX)
class FullDiskTest {
  private static final int MEGABYTES = 16;

  @TempDir Path folder;

  private ProcessBuilder onSmallDisk(Path disk, List<String> command) {
    String script = "mount -t tmpfs -o size=" + MEGABYTES + "m tmpfs \"$0\" && exec \"$@\"";
    List<String> all = new ArrayList<>(List.of("unshare", "-rm", "sh", "-c", script, "" + disk));
    all.addAll(command);
    return new ProcessBuilder(all).redirectError(ProcessBuilder.Redirect.INHERIT);
  }

  @Test
  void nothingIsHalfDoneAndWorkGoesOnOnceThereIsRoom() throws Exception {
    Path disk = Files.createDirectory(folder.resolve("work"));
    assumeTrue(
        onSmallDisk(disk, List.of("true")).start().waitFor() == 0,
        "this system lets no user mount a file system");
    Process server = onSmallDisk(disk, Fixtures.command(folder, 9)).start();
    try {
      Client client = new Client(server.inputReader(UTF_8).readLine());
      client.apply(client.next(), tag(1, "lemma", "kept"), ACCEPT);
      JsonNode item = client.next();
      client.settle();
      JsonNode export = client.get("export?format=conllu");
      Path filler = Path.of("/proc/" + server.pid() + "/root" + disk.resolve("filler"));
      assertThatThrownBy(() -> Files.write(filler, new byte[MEGABYTES << 20]))
          .isInstanceOf(IOException.class);

      JsonNode edit = Client.change(item, tag(1, "lemma", "waiting"));
      var refusal = client.send(Client.path(item), edit);
      assertThat(refusal.body()).contains("is full");
      assertThat(refusal.statusCode()).as("the page sends it again").isEqualTo(500);
      String gold = Corpus.toString(Fixtures.GOLD, Format.CONLLU);
      assertThat(client.send("import?name=a.conllu&replace=true", gold).body()).contains("is full");
      assertThat(client.send("pool?name=a.txt", "Mix well.").body()).contains("space");
      assertThat(client.get(Client.path(item))).isEqualTo(item);
      assertThat(client.get("export?format=conllu")).isEqualTo(export);

      // Room for edits, but not for a model.
      Files.delete(filler);
      Files.write(
          filler,
          new byte[(int) Files.getFileStore(filler.getParent()).getUsableSpace() - 200_000]);
      JsonNode saved = client.post(Client.path(item), edit).get("item");
      assertThat(saved.at("/draft/words/0/lemma").asText()).isEqualTo("waiting");
      client.post("rounds", "");
      Fixtures.await(() -> client.get("status").get("failures").toString().contains("space"));
      assertThat(client.get("status").get("round").asInt()).isZero();

      Files.delete(filler);
      client.post("rounds", "");
      Fixtures.await(() -> client.get("status").get("failures").isEmpty());
      assertThat(client.settle().get("round").asInt()).isEqualTo(1);
    } finally {
      server.destroyForcibly().waitFor();
    }
  }
}
