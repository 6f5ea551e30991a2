package dev.graft.serve;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.graft.error.UsageException;
import java.io.ByteArrayInputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class ServerTest {
  private static final String CALL = "{\"text\":\"We left.\"}";

  /** Sends a request but for its body, which holds a place until {@link #finish}. */
  private static Socket begin(Client client, String host) throws Exception {
    Socket socket = new Socket(InetAddress.getLoopbackAddress(), client.server.port());
    String head =
        "POST /v1/annotate HTTP/1.1\r\nHost: %s\r\nConnection: close\r\nContent-Length: %d\r\n\r\n{";
    socket.getOutputStream().write(head.formatted(host, CALL.length()).getBytes(UTF_8));
    return socket;
  }

  private static String finish(Socket socket) throws Exception {
    try (socket) {
      socket.getOutputStream().write(CALL.substring(1).getBytes(UTF_8));
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }

  private static void awaitHealth(Client client, String wanted) throws Exception {
    while (!client.send(client.to("/health")).body().contains(wanted)) {
      Thread.sleep(10);
    }
  }

  @Test
  void refusesWhatIsOverItsLimitsAndRecovers() throws Exception {
    try (Client client = new Client(null, 1)) {
      Socket first = begin(client, "localhost");
      Socket second = begin(client, "localhost");
      awaitHealth(client, "\"requests\":2");
      HttpResponse<String> busy = client.annotate(CALL);
      assertThat(busy.statusCode()).isEqualTo(503);
      assertThat(busy.headers().firstValue("Retry-After")).contains("1");
      second.close();
      assertThat(finish(first)).startsWith("HTTP/1.1 200");
      awaitHealth(client, "\"requests\":0");

      byte[] large = new byte[40 * Client.MAX_BODY];
      assertThat(client.post("/process", "text/plain", large).statusCode()).isEqualTo(413);
      var chunked = BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(large));
      assertThat(client.send(client.to("/v1/annotate").POST(chunked)).statusCode()).isEqualTo(413);
      assertThat(client.annotate(CALL + " ".repeat(Client.MAX_BODY - CALL.length())).statusCode())
          .isEqualTo(200);
    }
  }

  @Test
  void slowUploadsGiveWayToOthers() throws Exception {
    try (Client client = new Client(Duration.ZERO);
        Socket first = begin(client, "localhost")) {
      awaitHealth(client, "\"requests\":1");
      Socket second = begin(client, "localhost");
      awaitHealth(client, "\"requests\":2");
      assertThat(client.annotate(CALL).statusCode()).isEqualTo(200);
      assertThat(first.getInputStream().read()).as("cut off").isEqualTo(-1);
      assertThat(finish(second)).startsWith("HTTP/1.1 200");
    }
  }

  private static int head(Client client, String path) throws Exception {
    return client.send(client.to(path).method("HEAD", BodyPublishers.noBody())).statusCode();
  }

  @Test
  void finishesRunningRequestsWhenItStops() throws Exception {
    Client client = new Client(null, 1);
    Socket running = begin(client, "localhost");
    awaitHealth(client, "\"requests\":1");
    CompletableFuture<Void> stopped = CompletableFuture.runAsync(client::close);
    awaitHealth(client, "shutting down");
    assertThat(head(client, "/health")).isEqualTo(503);
    assertThat(client.annotate(CALL).statusCode()).isEqualTo(503);
    assertThat(finish(running)).startsWith("HTTP/1.1 200").endsWith("]}");
    stopped.get();
  }

  @Test
  void withoutATokenOnlyThisMachinesOwnPagesAndProgramsGetIn() throws Exception {
    try (Client client = new Client(null, 1)) {
      assertThat(finish(begin(client, "site.invalid"))).startsWith("HTTP/1.1 403");
      var foreign = client.to("/models").header("Origin", "http://site.invalid");
      assertThat(client.send(foreign).statusCode()).isEqualTo(403);
    }
    InetAddress everywhere = InetAddress.getByAddress(new byte[4]);
    assertThatThrownBy(() -> new Access(everywhere, null, false))
        .isInstanceOf(UsageException.class);
    assertThatThrownBy(() -> new Access(everywhere, "", false)).isInstanceOf(UsageException.class);
  }

  @Test
  void aTokenGuardsTheModelButNotThePage() throws Exception {
    String token = "0123456789abcdef";
    try (Client client = new Client(token, 1)) {
      for (String path : new String[] {"/models", "/process?data=", "/v1/model"}) {
        assertThat(client.send(client.to(path)).statusCode()).isEqualTo(401);
        assertThat(head(client, path)).isEqualTo(401);
        var allowed = client.to(path).header("Authorization", "Bearer " + token);
        assertThat(client.send(allowed).statusCode()).isEqualTo(200);
      }
      assertThat(client.annotate(CALL).statusCode()).isEqualTo(401);
      assertThat(client.send(client.to("/token/wrong/models")).statusCode()).isEqualTo(401);
      for (String path :
          new String[] {"/token/" + token + "/models", "/", "/serve/page.js", "/health"}) {
        assertThat(client.send(client.to(path)).statusCode()).isEqualTo(200);
      }
    }
  }
}
