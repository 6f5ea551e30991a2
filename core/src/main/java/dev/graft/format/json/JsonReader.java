package dev.graft.format.json;

import static dev.graft.format.bytes.ByteSource.MAX_WORDS;

import dev.graft.error.DataException;
import dev.graft.format.bytes.ByteSource;
import dev.graft.format.bytes.LineScanner;
import dev.graft.text.Column;
import dev.graft.text.Confidence;
import dev.graft.text.DocumentInfo;
import dev.graft.text.EmptyNode;
import dev.graft.text.MultiwordToken;
import dev.graft.text.Origin;
import dev.graft.text.Printable;
import dev.graft.text.Proposition;
import dev.graft.text.Proposition.Argument;
import dev.graft.text.Sentence;
import dev.graft.text.Surface;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads what {@link JsonRenderer} writes. Only {@code words} and their forms are required. */
public final class JsonReader implements Supplier<@Nullable Sentence> {
  private final ByteSource source;
  private final LineScanner lines;

  private JsonReader(ByteSource source) {
    this.source = source;
    lines = new LineScanner(source);
  }

  /** Returns the interface, so that callers can be verified without loading Jackson. */
  public static Supplier<@Nullable Sentence> of(ByteSource source) {
    return new JsonReader(source);
  }

  @Override
  public @Nullable Sentence get() {
    while (lines.nextNonBlank()) {
      try {
        return sentence(JsonObject.of(lines, source));
      } catch (DataException e) {
        source.faults().report(e);
      }
    }
    return null;
  }

  private Sentence sentence(JsonObject json) {
    List<JsonObject> words = json.list("words", JsonObject.class);
    if (words.isEmpty()) {
      throw json.error("there is no list of words; for documents of raw text, use --from records");
    }
    if (words.size() > MAX_WORDS) {
      throw json.error("the sentence has more than " + MAX_WORDS + " words; split it");
    }
    Sentence.Builder builder = Sentence.of();
    if (json.has("propositions")) {
      builder.propositions(propositions(json, words.size()));
    }
    List<MultiwordToken> tokens = multiwordTokens(json, words.size());
    if ("source".equals(json.string("offsets"))) {
      readOffsets(words, tokens, builder);
    }
    builder.confidence(confidence(json.object("confidence"), words));
    readWords(words, builder);
    builder
        .multiwordTokens(tokens)
        .emptyNodes(emptyNodes(json, words.size()))
        .origin(
            new Origin(
                source.name(), "jsonl", lines.number(), new int[0], List.of(), document(json)));
    readComments(json, builder);
    json.skip("start", "end", DocumentInfo.PAGE);
    json.finish();
    return builder.build();
  }

  private static @Nullable DocumentInfo document(JsonObject json) {
    String id = json.name("document");
    if (id == null) {
      return null;
    }
    JsonObject metadata = json.object("metadata");
    return new DocumentInfo(id, metadata == null ? Map.of() : metadata.names());
  }

  private static void readWords(List<JsonObject> words, Sentence.Builder builder) {
    for (Column column : Column.values()) {
      String key = JsonRenderer.KEYS.get(column.ordinal());
      String[] values = new String[words.size()];
      for (int i = 0; i < values.length; i++) {
        values[i] = column == Column.FORM ? words.get(i).form() : words.get(i).cell(key);
      }
      builder.column(column, values);
    }
    int[] heads = new int[words.size()];
    for (int i = 0; i < heads.length; i++) {
      JsonObject word = words.get(i);
      heads[i] = Sentence.NO_HEAD;
      if (word.has("head")) {
        int head = (int) word.integer("head", -1, Integer.MAX_VALUE);
        heads[i] = head < 0 ? Sentence.BAD_HEAD : head;
      }
      String id = word.name("id");
      if (id != null && !id.equals(Integer.toString(i + 1))) {
        throw word.error("found id " + Printable.quote(id) + ", expected " + (i + 1));
      }
      word.skip("start", "end", "confidence");
      word.finish();
    }
    builder.heads(heads);
  }

  private static void readOffsets(
      List<JsonObject> words, List<MultiwordToken> tokens, Sentence.Builder builder) {
    long[] starts = new long[words.size()];
    long[] ends = new long[words.size()];
    for (int i = 0; i < starts.length; i++) {
      starts[i] = words.get(i).integer("start", 0, Long.MAX_VALUE);
      ends[i] = words.get(i).integer("end", starts[i], Long.MAX_VALUE);
    }
    for (MultiwordToken token : tokens) {
      for (int id = token.first(); id <= token.last(); id++) {
        starts[id - 1] = starts[token.first() - 1];
        ends[id - 1] = ends[token.last() - 1];
      }
    }
    builder.offsets(starts, ends);
  }

  private static void readComments(JsonObject json, Sentence.Builder builder) {
    List<String> comments = new ArrayList<>();
    for (String comment : json.list("comments", String.class)) {
      comments.add(json.oneLine("a comment", comment.startsWith("#") ? comment : "# " + comment));
    }
    Sentence sentence = builder.comments(comments).build();
    String id = json.name("id");
    if (id != null && !id.equals(sentence.comment("sent_id"))) {
      builder.comment("sent_id", json.oneLine("id", id));
    }
    String text = json.string("text");
    if (text != null
        && sentence.comment("text") == null
        && !text.equals(new Surface(sentence).text())) {
      builder.comment("text", json.oneLine("text", text.replaceAll("\\R", " ")));
    }
  }

  private static @Nullable Confidence confidence(
      @Nullable JsonObject json, List<JsonObject> words) {
    if (json == null) {
      return null;
    }
    float[] arcs = new float[words.size()];
    for (int i = 0; i < arcs.length; i++) {
      arcs[i] = (float) words.get(i).number("confidence");
    }
    Confidence confidence =
        new Confidence(
            json.number("log_likelihood"),
            json.number("average"),
            json.number("lowest"),
            json.number("highest"),
            arcs);
    json.finish();
    return confidence;
  }

  private static List<MultiwordToken> multiwordTokens(JsonObject json, int size) {
    List<MultiwordToken> tokens = new ArrayList<>();
    int last = 0;
    for (JsonObject token : json.list("multiword_tokens", JsonObject.class)) {
      int first = (int) token.integer("first", last + 1, size - 1);
      last = (int) token.integer("last", first + 1, size);
      tokens.add(
          new MultiwordToken(first, last, token.form(), token.cell("feats"), token.cell("misc")));
      token.skip("start", "end");
      token.finish();
    }
    return tokens;
  }

  private static List<EmptyNode> emptyNodes(JsonObject json, int size) {
    List<EmptyNode> nodes = new ArrayList<>();
    int after = 0;
    for (JsonObject node : json.list("empty_nodes", JsonObject.class)) {
      after = (int) node.integer("after", after, size);
      nodes.add(new EmptyNode(after, JsonRenderer.KEYS.stream().map(node::cell).toList()));
      node.finish();
    }
    return nodes;
  }

  private static List<Proposition> propositions(JsonObject json, int size) {
    Map<Integer, Proposition> byWord = new TreeMap<>();
    for (JsonObject item : json.list("propositions", JsonObject.class)) {
      int predicate = (int) item.integer("predicate", 1, size);
      String roleset = item.cell("roleset");
      Proposition proposition =
          new Proposition(
              predicate,
              roleset.equals(Sentence.BLANK) ? Proposition.UNKNOWN : roleset,
              arguments(item, size),
              item.string("meaning"));
      if (byWord.put(predicate, proposition) != null) {
        throw item.error("word " + predicate + " is already a predicate");
      }
      item.skip("text", "start", "end");
      item.finish();
    }
    return List.copyOf(byWord.values());
  }

  private static List<Argument> arguments(JsonObject proposition, int size) {
    List<JsonObject> items = new ArrayList<>(proposition.list("arguments", JsonObject.class));
    items.addAll(proposition.list("marks", JsonObject.class));
    Map<Integer, Argument> byWord = new TreeMap<>();
    for (JsonObject item : items) {
      int word = (int) item.integer("head", 1, size);
      String role = item.requiredCell("role");
      Argument argument =
          new Argument(word, role, (float) item.number("confidence"), item.string("meaning"));
      if (!role.equals(Sentence.BLANK) && byWord.put(word, argument) != null) {
        throw item.error("word " + word + " already has a role for this predicate");
      }
      item.skip("span", "text", "start", "end");
      item.finish();
    }
    return List.copyOf(byWord.values());
  }
}
