package dev.graft.format.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import dev.graft.format.bytes.Renderer;
import dev.graft.format.bytes.Utf8Buffer;
import dev.graft.format.columns.ConfidenceMarks;
import dev.graft.text.Column;
import dev.graft.text.Confidence;
import dev.graft.text.DocumentInfo;
import dev.graft.text.EmptyNode;
import dev.graft.text.MultiwordToken;
import dev.graft.text.NormalForm;
import dev.graft.text.Proposition;
import dev.graft.text.Proposition.Argument;
import dev.graft.text.RoleFiller;
import dev.graft.text.Roles;
import dev.graft.text.Sentence;
import dev.graft.text.Span;
import dev.graft.text.Surface;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes a sentence as a line of JSON. Unknown values are left out. */
public final class JsonRenderer implements Renderer {
  /** The key of each {@link Column}. */
  static final List<String> KEYS =
      Arrays.stream(Column.values()).map(key -> key.name().toLowerCase(Locale.ROOT)).toList();

  private static final List<Column> COLUMNS = List.of(Column.values());

  // The keys of words are half of the output, so they are encoded once.
  private static final List<SerializedString> COLUMN_KEYS =
      KEYS.stream().map(SerializedString::new).toList();
  private static final SerializedString ID = new SerializedString("id");
  private static final SerializedString HEAD = new SerializedString("head");
  private static final SerializedString START = new SerializedString("start");
  private static final SerializedString END = new SerializedString("end");

  private static final JsonFactory FACTORY =
      JsonFactory.builder().enable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8).build();

  private JsonRenderer() {}

  /** Returns the interface, so that callers can be verified without loading Jackson. */
  public static Renderer create() {
    return new JsonRenderer();
  }

  @Override
  public void render(Sentence sentence, Utf8Buffer out) {
    try (JsonGenerator json = FACTORY.createGenerator(out.stream())) {
      write(ConfidenceMarks.read(sentence), json);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    out.addLine("");
  }

  private static void write(Sentence sentence, JsonGenerator json) throws IOException {
    Surface surface = new Surface(sentence);
    json.writeStartObject();
    optional("id", sentence.comment("sent_id"), json);
    writeDocument(sentence, json);
    json.writeStringField("text", surface.text());
    json.writeStringField("offsets", sentence.hasOffsets() ? "source" : "sentence");
    offsets(surface, 1, sentence.size(), json);
    writeWords(sentence, surface, json);
    writeMultiwordTokens(sentence, surface, json);
    writeEmptyNodes(sentence, json);
    if (sentence.hasRoles()) {
      json.writeArrayFieldStart("propositions");
      for (Proposition proposition : sentence.propositions()) {
        write(proposition, sentence, surface, json);
      }
      json.writeEndArray();
    }
    Confidence confidence = sentence.confidence();
    if (confidence != null) {
      json.writeObjectFieldStart("confidence");
      decimal("log_likelihood", confidence.logLikelihood(), json);
      decimal("average", confidence.average(), json);
      decimal("lowest", confidence.lowest(), json);
      decimal("highest", confidence.highest(), json);
      json.writeEndObject();
    }
    if (!sentence.comments().isEmpty()) {
      json.writeFieldName("comments");
      json.writeArray(sentence.comments().toArray(new String[0]), 0, sentence.comments().size());
    }
    json.writeEndObject();
  }

  /** Each line names its document, since lines are filtered and sorted one by one. */
  private static void writeDocument(Sentence sentence, JsonGenerator json) throws IOException {
    DocumentInfo document = sentence.origin().document();
    if (document != null) {
      json.writeStringField("document", document.id());
    }
    if (document != null && !document.metadata().isEmpty()) {
      json.writeObjectFieldStart("metadata");
      for (Map.Entry<String, String> field : document.metadata().entrySet()) {
        json.writeStringField(field.getKey(), field.getValue());
      }
      json.writeEndObject();
    }
    if (DocumentInfo.page(sentence) > 0) {
      json.writeNumberField(DocumentInfo.PAGE, DocumentInfo.page(sentence));
    }
  }

  private static void writeWords(Sentence sentence, Surface surface, JsonGenerator json)
      throws IOException {
    Confidence confidence = sentence.confidence();
    json.writeArrayFieldStart("words");
    for (int id = 1; id <= sentence.size(); id++) {
      json.writeStartObject();
      number(ID, id, json);
      for (Column column : COLUMNS) {
        if (column == Column.DEPREL && sentence.head(id) != Sentence.NO_HEAD) {
          number(HEAD, Math.max(sentence.head(id), -1), json);
        }
        if (sentence.has(column, id)) {
          String value = sentence.get(column, id);
          json.writeFieldName(COLUMN_KEYS.get(column.ordinal()));
          json.writeString(
              column == Column.FORM
                  ? NormalForm.written(value, sentence.get(Column.MISC, id))
                  : value);
        }
      }
      offsets(surface, id, id, json);
      decimal("confidence", confidence == null ? Double.NaN : confidence.arcs()[id - 1], json);
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  private static void writeMultiwordTokens(Sentence sentence, Surface surface, JsonGenerator json)
      throws IOException {
    if (sentence.multiwordTokens().isEmpty()) {
      return;
    }
    json.writeArrayFieldStart("multiword_tokens");
    for (MultiwordToken token : sentence.multiwordTokens()) {
      json.writeStartObject();
      json.writeNumberField("first", token.first());
      json.writeNumberField("last", token.last());
      json.writeStringField("form", NormalForm.written(token.form(), token.misc()));
      optional("feats", token.feats(), json);
      optional("misc", token.misc(), json);
      offsets(surface, token.first(), token.last(), json);
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  private static void writeEmptyNodes(Sentence sentence, JsonGenerator json) throws IOException {
    if (sentence.emptyNodes().isEmpty()) {
      return;
    }
    json.writeArrayFieldStart("empty_nodes");
    for (EmptyNode node : sentence.emptyNodes()) {
      json.writeStartObject();
      json.writeNumberField("after", node.after());
      for (Column column : COLUMNS) {
        optional(KEYS.get(column.ordinal()), node.get(column), json);
      }
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  private static void write(
      Proposition proposition, Sentence sentence, Surface surface, JsonGenerator json)
      throws IOException {
    int predicate = proposition.predicate();
    json.writeStartObject();
    json.writeNumberField("predicate", predicate);
    json.writeStringField("text", surface.text(predicate, predicate));
    offsets(surface, predicate, predicate, json);
    if (!proposition.roleset().equals(Proposition.UNKNOWN)) {
      json.writeStringField("roleset", proposition.roleset());
    }
    optional("meaning", proposition.meaning(), json);
    json.writeArrayFieldStart("arguments");
    for (RoleFiller filler : RoleFiller.of(sentence, proposition)) {
      Span span = filler.span();
      startArgument(filler.argument(), json);
      optional("meaning", filler.meaning(), json);
      json.writeFieldName("span");
      json.writeArray(new int[] {span.first(), span.last()}, 0, 2);
      json.writeStringField("text", surface.text(span.first(), span.last()));
      offsets(surface, span.first(), span.last(), json);
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeArrayFieldStart("marks");
    for (Argument argument : proposition.arguments()) {
      if (!Roles.isScored(argument.role())) {
        startArgument(argument, json);
        json.writeEndObject();
      }
    }
    json.writeEndArray();
    json.writeEndObject();
  }

  private static void startArgument(Argument argument, JsonGenerator json) throws IOException {
    json.writeStartObject();
    json.writeStringField("role", argument.role());
    json.writeNumberField("head", argument.word());
    decimal("confidence", argument.confidence(), json);
  }

  private static void offsets(Surface surface, int first, int last, JsonGenerator json)
      throws IOException {
    number(START, surface.start(first), json);
    number(END, surface.end(last), json);
  }

  private static void number(SerializedString key, long value, JsonGenerator json)
      throws IOException {
    json.writeFieldName(key);
    json.writeNumber(value);
  }

  private static void optional(String key, @Nullable String value, JsonGenerator json)
      throws IOException {
    if (value != null && !value.equals(Sentence.BLANK)) {
      json.writeStringField(key, value);
    }
  }

  private static void decimal(String key, double value, JsonGenerator json) throws IOException {
    if (!Double.isNaN(value)) {
      json.writeFieldName(key);
      json.writeNumber(ConfidenceMarks.decimal(value));
    }
  }
}
