package dev.graft.workbench;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.UUID;

/** Calls a workbench as its page does. */
final class Client {
  static final ObjectMapper JSON = new ObjectMapper();
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  final URI address;
  final String token;

  /** The name of the last change that {@link #apply} made. */
  String lastChange;

  Client(String address) {
    this.address = URI.create(address);
    token = this.address.getQuery().substring("token=".length());
  }

  /** A null body makes it a GET. */
  HttpResponse<String> send(String path, Object body) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(address.resolve("/api/" + path))
            .header("Authorization", "Bearer " + token);
    if (body instanceof byte[] bytes) {
      request.POST(HttpRequest.BodyPublishers.ofByteArray(bytes));
    } else if (body != null) {
      request.POST(HttpRequest.BodyPublishers.ofString(body.toString()));
    }
    try {
      return HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
  }

  JsonNode post(String path, Object body) {
    HttpResponse<String> response = send(path, body);
    assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
    try {
      return JSON.readTree(response.body());
    } catch (IOException e) {
      throw new AssertionError(e);
    }
  }

  JsonNode get(String path) {
    return post(path, null);
  }

  /** The next sentence, as soon as there is one. */
  JsonNode next() {
    Fixtures.await(() -> !post("next", "").get("item").isNull());
    return post("next", "").get("item");
  }

  static String path(JsonNode item) {
    return "sentences/" + item.get("id");
  }

  static JsonNode change(JsonNode item, JsonNode operation) {
    return JSON.createObjectNode()
        .put("name", UUID.randomUUID().toString())
        .put("revision", item.get("revision").asLong())
        .put("millis", 1000)
        .set("operation", operation);
  }

  /** Makes one operation after another, and returns the sentence that the last leads to. */
  JsonNode apply(JsonNode item, JsonNode... operations) {
    JsonNode now = item;
    for (JsonNode operation : operations) {
      JsonNode change = change(now, operation);
      lastChange = change.get("name").asText();
      now = post(path(now), change).get("item");
    }
    return now;
  }

  /** Waits until the background work is done, and none has failed. */
  JsonNode settle() {
    Fixtures.await(
        () -> {
          JsonNode status = get("status");
          assertThat(status.get("failures")).isEmpty();
          return !(status.get("reading").asBoolean()
              || status.get("adapting").asBoolean()
              || status.get("ranking").asBoolean());
        });
    return get("status");
  }
}
