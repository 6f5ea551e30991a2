package dev.graft.workbench;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;

/** Operations as the page writes them. */
final class Operations {
  static final JsonNode ACCEPT = operation("finish", "verdict", "accept");
  static final JsonNode ANSWER = operation("finish", "verdict", "answer");
  static final JsonNode SKIP = operation("finish", "verdict", "skip");

  private Operations() {}

  static JsonNode operation(String type, Object... namesAndValues) {
    ObjectNode operation = Client.JSON.createObjectNode().put("type", type);
    for (int i = 0; i < namesAndValues.length; i += 2) {
      operation.set((String) namesAndValues[i], Client.JSON.valueToTree(namesAndValues[i + 1]));
    }
    return operation;
  }

  static JsonNode tag(int word, String field, String value) {
    return operation("tag", "word", word, "field", field, "value", value);
  }

  static JsonNode head(int word, int head) {
    return operation("head", "word", word, "head", head);
  }

  static JsonNode arc(int word, int head, String deprel) {
    return operation("arc", "word", word, "head", head, "deprel", deprel);
  }

  static JsonNode split(int word) {
    return operation("split", "word", word);
  }

  /** Joins the "previous" or the "next" sentence, as an item shows it. */
  static JsonNode join(JsonNode item, String side) {
    JsonNode other = item.get(side);
    return operation("join", "neighbour", other.get("id"), "revision", other.get("revision"));
  }

  static JsonNode revert(String change) {
    return operation("revert", "change", change);
  }
}
