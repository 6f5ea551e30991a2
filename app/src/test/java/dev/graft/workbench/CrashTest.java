package dev.graft.workbench;

import static dev.graft.workbench.Operations.ACCEPT;
import static dev.graft.workbench.Operations.tag;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Kills the real command while it saves edits and adapts, which it does after every sentence. */
class CrashTest {
  private static final int KILLS = 4;

  @TempDir Path folder;
  private Process server;

  /** Each sentence as it was last acknowledged. */
  private final Map<String, JsonNode> acknowledged = new HashMap<>();

  /** The change that had no reply, which may or may not have been stored. */
  private JsonNode unanswered;

  private String unansweredPath;
  private int edits;

  private Client start() throws IOException {
    server =
        new ProcessBuilder(Fixtures.command(folder, 1))
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    return new Client(server.inputReader(UTF_8).readLine());
  }

  @AfterEach
  void kill() throws InterruptedException {
    server.destroyForcibly().waitFor();
  }

  @Test
  void noAcknowledgedEditIsLost() throws Exception {

    Random random = new Random(7);
    for (int run = 0; run < KILLS; run++) {
      Client client = start();
      verify(client);
      JsonNode item = edit(client, client.next());
      CompletableFuture.delayedExecutor(random.nextInt(600), TimeUnit.MILLISECONDS)
          .execute(server::destroyForcibly);
      assertThatThrownBy(() -> editForever(client, item, random))
          .isInstanceOf(UncheckedIOException.class);
      server.waitFor();
    }
    Client client = start();
    verify(client);
    assertThatThrownBy(() -> Workbench.open(folder.resolve("work"), null, Fixtures.options(1, 0)))
        .hasMessageContaining("in use");
    send(client, client.next(), ACCEPT);
    JsonNode status = client.settle();
    assertThat(status.get("round").asInt()).isPositive();
    assertThat(status.get("pool").asInt()).isEqualTo(Fixtures.GOLD.size());
  }

  /** Finishes a few sentences, so that a round runs, and goes on editing the next. */
  private void editForever(Client client, JsonNode first, Random random) {
    JsonNode item = first;
    for (int left = 2; ; item = edit(client, item)) {
      if (left > 0 && random.nextInt(3) == 0) {
        left--;
        send(client, item, ACCEPT);
        item = client.next();
      }
    }
  }

  private JsonNode edit(Client client, JsonNode item) {
    return send(client, item, tag(1, "lemma", "edit-" + ++edits));
  }

  private JsonNode send(Client client, JsonNode item, JsonNode operation) {
    unansweredPath = Client.path(item);
    unanswered = Client.change(item, operation);
    return resend(client);
  }

  private JsonNode resend(Client client) {
    JsonNode reply = client.post(unansweredPath, unanswered).get("item");
    if (unanswered.at("/operation").has("value")) {
      assertThat(reply.at("/draft/words/0/lemma")).isEqualTo(unanswered.at("/operation/value"));
    }
    acknowledged.put(unansweredPath, reply);
    unanswered = null;
    return reply;
  }

  /** A change that is sent again is taken only if all before it were stored. */
  private void verify(Client client) {
    if (unanswered != null) {
      resend(client);
    }
    acknowledged.forEach(
        (path, item) ->
            assertThat(client.get(path).properties())
                .filteredOn(e -> !e.getKey().matches("earlier|previous|next"))
                .isSubsetOf(item.properties()));
  }
}
