package dev.graft.hub;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import dev.graft.learn.Progress;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.commons.codec.digest.DigestUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Against a mock hub, which keeps its large file on a second host as the real one does. */
class RepositoryTest {
  private static final String COMMIT = "c".repeat(40);
  private static final byte[] WEIGHTS = "0123456789".repeat(1000).getBytes(UTF_8);

  /** What {@code git hash-object} prints for a file of "{}". */
  private static final String CONFIG_HASH = "9e26dfeeb6e641a33dae4961196235bdb965b21b";

  @TempDir Path home;

  private final Map<String, String> variables = new HashMap<>();
  private final List<String> notes = new ArrayList<>();
  private final List<String> hubTokens = new CopyOnWriteArrayList<>();
  private final List<String> storeCalls = new CopyOnWriteArrayList<>();
  private volatile String weightsHash = DigestUtils.sha256Hex(WEIGHTS);
  private volatile int mostBytes = Integer.MAX_VALUE;
  private HttpServer hub;
  private HttpServer store;

  @BeforeEach
  void start() throws IOException {
    store = serve(this::answerAsStore);
    hub = serve(this::answerAsHub);
    variables.putAll(Map.of("HF_HOME", home.toString(), "HF_ENDPOINT", address(hub)));
  }

  @AfterEach
  void stop() {
    hub.stop(0);
    store.stop(0);
  }

  private static HttpServer serve(HttpHandler handler) throws IOException {
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", handler);
    server.start();
    return server;
  }

  private static String address(HttpServer server) {
    return "http://localhost:" + server.getAddress().getPort();
  }

  private void answerAsHub(HttpExchange call) throws IOException {
    hubTokens.add(String.valueOf(call.getRequestHeaders().getFirst("Authorization")));
    String path = call.getRequestURI().getPath();
    var headers = call.getResponseHeaders();
    headers.set("X-Repo-Commit", COMMIT);
    if (path.matches("/owner/bert/resolve/\\w+/config.json")) {
      headers.set("Location", "/small");
      call.sendResponseHeaders(307, -1);
    } else if (path.equals("/small") && call.getRequestMethod().equals("HEAD")) {
      headers.set("ETag", "W/\"" + CONFIG_HASH + "\"");
      headers.set("Content-Length", "2");
      call.sendResponseHeaders(200, -1);
    } else if (path.equals("/small")) {
      call.sendResponseHeaders(200, 2);
      call.getResponseBody().write("{}".getBytes(UTF_8));
    } else if (path.equals("/owner/bert/resolve/" + COMMIT + "/weights")) {
      headers.set("X-Linked-Etag", '"' + weightsHash + '"');
      headers.set("X-Linked-Size", "" + WEIGHTS.length);
      headers.set("Location", address(store) + "/large");
      call.sendResponseHeaders(302, -1);
    } else {
      call.sendResponseHeaders(404, -1);
    }
    call.close();
  }

  private void answerAsStore(HttpExchange call) throws IOException {
    String range = call.getRequestHeaders().getFirst("Range");
    storeCalls.add(range + " " + call.getRequestHeaders().getFirst("Authorization"));
    int from = range == null ? 0 : Integer.parseInt(range.replaceAll("\\D", ""));
    call.sendResponseHeaders(range == null ? 200 : 206, 0);
    call.getResponseBody().write(WEIGHTS, from, Math.min(mostBytes, WEIGHTS.length - from));
    call.close();
  }

  private Path fetch(String name, String large) {
    return new Repository(new HubSettings(variables), name, List.of("config.json", large))
        .fetch(
            new Progress() {
              @Override
              public void note(String message) {
                notes.add(message);
              }
            });
  }

  private Path fetch() {
    return fetch("owner/bert", "weights");
  }

  @Test
  void fillsTheStandardCacheOnceAndSaysSo() throws IOException {
    Files.writeString(home.resolve("token"), "secret\n");
    Path repository = home.resolve("hub/models--owner--bert");
    assertThat(fetch()).isEqualTo(repository.resolve("snapshots/" + COMMIT));
    assertThat(repository.resolve("refs/main")).hasContent(COMMIT);
    assertThat(repository.resolve("blobs/" + CONFIG_HASH)).hasContent("{}");
    assertThat(hubTokens).containsOnly("Bearer secret");
    assertThat(storeCalls).containsExactly("null null");

    hubTokens.clear();
    assertThat(fetch().resolve("weights")).hasBinaryContent(WEIGHTS);
    assertThat(hubTokens).isEmpty();
    assertThat(notes).singleElement().asString().startsWith("downloading owner/bert");
  }

  @Test
  void resumesWhereTheConnectionEnded() {
    mostBytes = 6000;
    assertThatThrownBy(this::fetch).hasMessageContaining("again to resume");
    assertThat(fetch().resolve("weights")).hasBinaryContent(WEIGHTS);
    assertThat(storeCalls).containsExactly("null null", "bytes=6000- null");
  }

  @Test
  void keepsNothingThatHasTheWrongHash() {
    weightsHash = "0".repeat(64);
    assertThatThrownBy(this::fetch).hasMessageContaining("wrong hash");
    assertThat(home.resolve("hub/models--owner--bert/blobs"))
        .isDirectoryNotContaining("glob:**/000*");
    weightsHash = "../../elsewhere";
    assertThatThrownBy(this::fetch).hasMessageContaining("lacks the file's version, hash or size");
  }

  @Test
  void namesWhatIsMissingBeforeItFetchesAnything() {
    assertThatThrownBy(() -> fetch("owner/bort", "weights"))
        .hasMessageContainingAll("no such folder", "HF_TOKEN");
    assertThatThrownBy(() -> fetch("owner/bert", "other")).hasMessageContaining("has no other");
    assertThat(home).isEmptyDirectory();
  }

  @Test
  void connectsToNothingWhenOffline() {
    variables.put("HF_HUB_OFFLINE", "true");
    assertThatThrownBy(this::fetch).hasMessageContaining("HF_HUB_OFFLINE");
    assertThat(hubTokens).isEmpty();
  }
}
