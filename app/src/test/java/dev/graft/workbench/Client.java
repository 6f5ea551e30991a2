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

  static JsonNode change(JsonNode item, String action, int at) {
    return JSON.createObjectNode()
        .put("action", action)
        .put("revision", item.get("revision").asLong())
        .put("edit", UUID.randomUUID().toString())
        .put("at", at)
        .put("millis", 1000)
        .set("draft", item.get("draft"));
  }

  JsonNode apply(JsonNode item, String action) {
    return post(path(item), change(item, action, 0));
  }

  /** Sets and fixes a value of a word. */
  static JsonNode fix(JsonNode item, int id, String field, Object value) {
    var word = item.withObject("/draft/words/" + (id - 1));
    word.set(field, JSON.valueToTree(value));
    word.withArrayProperty("fixed").add(field);
    return item;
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
