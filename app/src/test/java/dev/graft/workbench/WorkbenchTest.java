package dev.graft.workbench;

import static dev.graft.workbench.Client.path;
import static dev.graft.workbench.Operations.ACCEPT;
import static dev.graft.workbench.Operations.ANSWER;
import static dev.graft.workbench.Operations.SKIP;
import static dev.graft.workbench.Operations.tag;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.graft.active.Task;
import dev.graft.adapt.Gain;
import dev.graft.cli.Main;
import dev.graft.format.Corpus;
import dev.graft.format.Format;
import dev.graft.pipeline.Model;
import dev.graft.pipeline.StageKind;
import dev.graft.stage.Training;
import dev.graft.text.Column;
import dev.graft.text.Sentence;
import dev.graft.workbench.draft.Draft;
import dev.graft.workbench.run.WorkbenchOptions;
import dev.graft.workbench.store.Database;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;

class WorkbenchTest extends RunningWorkbench {
  @Test
  void aRoundLearnsWhatAdaptLearnsFromTheExportAndNothingHeldOut() throws IOException {
    start(4, 34, Fixtures.pool());
    for (int i = 0; i < 5; i++) {
      client.apply(client.next(), ACCEPT);
    }
    assertThat(client.settle().get("round").asInt()).isEqualTo(1);
    assertThat(exported(false)).hasSize(4);
    assertThat(exported(true).stream().map(Sentence::text))
        .hasSize(1)
        .doesNotContainAnyElementsOf(exported(false).stream().map(Sentence::text).toList());

    Path data = Files.writeString(folder.resolve("data.conllu"), export("format=conllu"));
    Path adapted = folder.resolve("adapted.graft");
    String start = folder.resolve("workbench-files/round-0.graft").toString();
    assertThat(Main.run("adapt", data.toString(), "-m", start, "-o", "" + adapted, "--no-score"))
        .isZero();
    for (StageKind kind : StageKind.values()) {
      assertThat(
              Model.empty(Training.DEFAULT.recipe(), null)
                  .with(kind, bench.models.load(1).stage(kind))
                  .hash())
          .as("%s", kind)
          .isEqualTo(
              Model.empty(Training.DEFAULT.recipe(), null)
                  .with(kind, Model.load(adapted).stage(kind))
                  .hash());
    }

    assertThat(client.post("rounds/0/use", "").get("round").asInt()).isZero();
    assertThat(client.send("rounds/2/use", "").statusCode()).isEqualTo(422);
    for (Format format : Format.values()) {
      if (!format.isStandoff()) {
        assertThat(export("format=" + format)).contains(exported(false).get(0).form(1));
      }
    }
  }

  @Test
  void adaptAcceptsEveryExportOfWholeAndPartialSentences() throws IOException {
    start(9, 0, Fixtures.pool());
    client.apply(client.next(), tag(1, "lemma", "mended"), ANSWER);
    client.apply(client.next(), ACCEPT);
    for (Format format : Format.values()) {
      if (format.isReadable() && !format.isRawText() && !format.isStandoff()) {
        Path data = Files.writeString(folder.resolve("data"), export("format=" + format));
        String start = "--model=" + folder.resolve("workbench-files/round-0.graft");
        String output = "--output=" + folder.resolve("adapted");
        assertThat(Main.run("adapt", data.toString(), start, output, "--no-score"))
            .as("%s", format)
            .isZero();
      }
    }
  }

  @Test
  void forTreesNoPredictedRoleIsLearnt() {
    WorkbenchOptions options = new WorkbenchOptions(9, 0, 100, Task.TREES, Training.DEFAULT);
    bench = Workbench.open(folder, Fixtures.model(), options);
    bench.addText(Fixtures.pool());
    client = new Client(bench.serve(0));
    client.apply(client.next(), tag(1, "lemma", "mended"), ACCEPT);
    assertThat(exported(false)).singleElement().matches(sentence -> !sentence.hasRoles());
  }

  @Test
  void earlierRoundsTakeLittleRoomAndStayUsable() throws IOException {
    start(1, 0, Fixtures.pool());
    List<byte[]> models = new ArrayList<>();
    for (int round = 1; round <= 3; round++) {
      client.apply(client.next(), ACCEPT);
      client.settle();
      models.add(Files.readAllBytes(folder.resolve("workbench-files/round-" + round + ".graft")));
    }
    Fixtures.await(() -> !bench.rounds.shrinking.isBusy());
    assertThat(folder.resolve("workbench-files"))
        .isDirectoryNotContaining("glob:**/round-[12].graft");
    assertThat(Files.size(folder.resolve("workbench-files/round-1.zst")))
        .isLessThan(models.get(0).length / 4);
    assertThat(client.post("rounds/1/use", "").get("unlearnt").asInt()).isEqualTo(2);
    bench.close();
    bench = Workbench.open(folder, null, Fixtures.options(1, 0));
    assertThat(bench.models.current().model().toBytes()).isEqualTo(models.get(0));
    assertThat(bench.models.file(2)).isEqualTo(models.get(1));
  }

  @Test
  void importsAreSearchableAndATestFileIsScoredAsAdaptScores() {
    start(5, 20, Fixtures.tokens("Mix well ."));
    List<Sentence> learnt = Fixtures.GOLD.subList(0, 5);
    List<Sentence> test = Fixtures.GOLD.subList(5, Fixtures.GOLD.size());
    String file = Corpus.toString(learnt, Format.CONLLU);
    assertThat(client.post("import?name=a.conllu", file).get("added").asInt()).isEqualTo(5);
    assertThat(client.post("import?name=a.conllu", file).get("kept").asInt()).isEqualTo(5);
    assertThat(export("format=conllu")).isEqualTo(file);
    assertThat(client.send("import?name=b.conllu", "1\ta\t_\t_\t_\t_\t7\tx\t_\t_\n\n").body())
        .contains("b.conllu:1", "out of range");
    client.post("import?name=t.conllu&test=true", Corpus.toString(test, Format.CONLLU));
    client.settle();

    long modified =
        Fixtures.GOLD.stream()
            .filter(s -> List.of(s.column(Column.DEPREL)).contains("amod"))
            .count();
    assertThat(client.get("sentences?q=label:amod").get("total").asLong()).isEqualTo(modified);
    assertThat(client.get("sentences?q=amod").get("total").asLong()).isZero();
    String lemma = learnt.get(0).get(Column.LEMMA, 1);
    assertThat(client.get("sentences?q=label:" + lemma).get("total").asLong()).isZero();
    assertThat(client.get("sentences?q=lemma:" + lemma).get("total").asLong()).isPositive();
    JsonNode hit = client.get("sentences?q=" + learnt.get(0).form(1)).at("/hits/0");
    assertThat(client.get(path(hit)).at("/draft/words/0/fixed"))
        .hasSize(Draft.Field.values().length);

    Fixtures.await(() -> !client.get("progress").get("scoring").asBoolean());
    List<Gain> gains =
        Gain.of(
            Fixtures.model(),
            bench.models.load(1),
            EnumSet.of(StageKind.PARSE, StageKind.SRL),
            test,
            1);
    for (int i = 0; i < 2; i++) {
      JsonNode points = client.get("progress").at("/curves/" + i + "/points");
      assertThat(points.at("/0/score/value").asDouble())
          .isCloseTo(gains.get(i).test().second(), within(1e-6));
      assertThat(gains.get(i).test().first())
          .isCloseTo(points.at("/1/score/value").asDouble(), within(1e-6))
          .isStrictlyBetween(
              points.at("/1/score/low").asDouble(), points.at("/1/score/high").asDouble());
    }
  }

  @Test
  void everySentenceOfASmallPoolIsOfferedOnce() {
    start(1000, 20, Fixtures.tokens("Mix well ."));
    String text = Corpus.toString(Fixtures.GOLD, Format.CONLLU);
    assertThat(client.post("pool?name=more.conllu", text).get("added").asBoolean()).isTrue();
    assertThat(client.post("pool?name=again.conllu", text).get("added").asBoolean()).isFalse();
    List<Long> ids = new ArrayList<>();
    for (int i = 0; i <= Fixtures.GOLD.size(); i++) {
      ids.add(client.apply(client.next(), SKIP).get("id").asLong());
    }
    client.settle();
    assertThat(ids).doesNotHaveDuplicates();
    assertThat(client.post("next", "").get("item").isNull()).isTrue();
  }

  @Test
  void aHalfReadPoolIsReadOnFromWhereItStopped() {
    String[] lines = new String[2000];
    Arrays.setAll(lines, i -> "Wash the cells in well " + i + " twice .");
    Path file = folder.resolve("workbench.db");
    try (Database db = new Database(file)) {
      db.update(
          "CREATE TRIGGER full BEFORE INSERT ON sentences WHEN NEW.position > 1200"
              + " BEGIN SELECT RAISE(ABORT, 'the disk is full'); END");
    }
    bench = Workbench.open(folder, Fixtures.model(), Fixtures.options(9, 20));
    bench.addText(Fixtures.tokens(lines));
    client = new Client(bench.serve(0));
    Fixtures.await(() -> client.get("status").get("failures").toString().contains("disk is full"));
    assertThat(client.get("status").get("pool").asInt()).isStrictlyBetween(0, 1200);
    JsonNode done = client.apply(client.next(), tag(1, "lemma", "rinse"), ACCEPT);
    bench.close();
    try (Database db = new Database(file)) {
      db.update("DROP TRIGGER full");
    }

    bench = Workbench.open(folder, null, Fixtures.options(9, 20));
    client = new Client(bench.serve(0));
    assertThat(client.settle().get("pool").asInt()).isEqualTo(lines.length);
    List<Sentence> all = bench.sentences.read("true");
    assertThat(all.stream().map(Sentence::text)).containsExactly(lines);
    assertThat(all.stream().map(s -> s.comment("sent_id"))).doesNotHaveDuplicates();
    assertThat(client.get(path(done)).get("draft")).isEqualTo(done.get("draft"));
    assertThat(folder.resolve("workbench-files")).isDirectoryNotContaining("glob:**/text-*");
  }

  @Test
  void whatIsPastALimitIsRefusedZippedOrNot() throws IOException {
    start(9, 0, Fixtures.pool());
    byte[] blank = "\n".repeat(5 << 20).getBytes(UTF_8);
    ByteArrayOutputStream zipped = new ByteArrayOutputStream();
    try (GZIPOutputStream out = new GZIPOutputStream(zipped)) {
      out.write(blank);
    }
    for (byte[] body : List.of(blank, zipped.toByteArray())) {
      var response = client.send(path(client.next()), body);
      assertThat(response.body()).contains("more than the 4 MB");
      assertThat(response.statusCode()).isEqualTo(413);
    }
    assertThat(client.send("import?name=big.conllu", new byte[33 << 20]).body())
        .contains("big.conllu has more than the 32 MB");
  }

  @Test
  void strangersAreKeptOut() throws IOException {
    start(9, 0, Fixtures.pool());
    String host = "Host: " + client.address.getAuthority() + "\r\n";
    String token = "Authorization: Bearer " + client.token + "\r\n";
    String status = "/api/status";
    assertThat(raw(status, host + token)).startsWith("HTTP/1.1 200");
    assertThat(raw(status, "Host: localhost:1\r\n" + token))
        .as("through a tunnel")
        .startsWith("HTTP/1.1 200");
    assertThat(raw("/", host)).startsWith("HTTP/1.1 200").contains("default-src 'none'");
    assertThat(raw(status, host)).startsWith("HTTP/1.1 401");
    assertThat(raw("/api/rounds/0/model", host + "Authorization: Bearer 0\r\n"))
        .startsWith("HTTP/1.1 401");
    assertThat(raw(status, "Host: site.invalid\r\n" + token)).startsWith("HTTP/1.1 403");
    assertThat(raw(status, host + token + "Origin: http://site.invalid\r\n"))
        .startsWith("HTTP/1.1 403");
  }

  private String raw(String target, String headers) throws IOException {
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), client.address.getPort())) {
      String request = "GET " + target + " HTTP/1.1\r\n" + headers + "Connection: close\r\n\r\n";
      socket.getOutputStream().write(request.getBytes(UTF_8));
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }

  @Test
  void aRoundPastTheBudgetIsMadeAgainFromWhatItLearnt() {
    start(1, 0, Fixtures.pool());
    List<byte[]> files = new ArrayList<>();
    for (int round = 1; round <= 3; round++) {
      client.apply(client.next(), tag(1, "lemma", "mended"), ACCEPT);
      assertThat(client.settle().get("round").asInt()).isEqualTo(round);
      files.add(bench.models.file(round));
    }
    Fixtures.await(() -> !bench.rounds.shrinking.isBusy());
    bench.models.use(2);
    bench.models.shrinkEarlier(0);
    assertThat(List.of(1, 2, 3)).map(bench.models::isKept).containsExactly(false, true, true);
    assertThat(bench.models.file(1)).isEqualTo(files.get(0));
  }

  /** A network file system has no shared memory. */
  @Test
  void theDatabaseNeedsNoSharedMemory() {
    for (int run = 0; run < 2; run++) {
      start(9, 0, Fixtures.pool());
      client.apply(client.next(), ACCEPT);
      assertThat(folder.resolve("workbench.db-wal")).exists();
      assertThat(folder.resolve("workbench.db-shm")).doesNotExist();
      bench.close();
    }
  }

  @Test
  void aNewerSchemaIsRefused() {
    start(9, 0, Fixtures.pool());
    bench.close();
    try (Database db = new Database(folder.resolve("workbench.db"))) {
      db.update("PRAGMA user_version = " + (Database.VERSION + 1));
    }
    assertThatThrownBy(() -> Workbench.open(folder, null, Fixtures.options(9, 0)))
        .hasMessageContaining("schema version " + (Database.VERSION + 1));
  }
}
