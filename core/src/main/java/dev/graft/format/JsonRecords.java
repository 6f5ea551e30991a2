package dev.graft.format;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import dev.graft.error.DataException;
import dev.graft.text.Printable;
import java.io.IOException;
import java.io.StringWriter;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** JSON objects as documents, whether they follow one another or stand in a list. */
final class JsonRecords implements Supplier<@Nullable RawText> {
  private final Source source;
  private final Fields fields;
  private final String id;
  private final BoundedRecords text;
  private final JsonFactory factory =
      JsonFactory.builder().enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION).build();
  private final JsonParser parser;
  private long count;
  private long line;

  JsonRecords(Source source, Fields fields, String id) throws IOException {
    this.source = source;
    this.fields = fields;
    this.id = id;
    text = new BoundedRecords(source.reader());
    parser = factory.createParser(text);
  }

  /** Whether a file starts with an object that has no annotated sentence's keys. */
  static boolean startsSo(String head, Fields fields) {
    return (head.startsWith("{") || head.startsWith("["))
        && head.matches("(?s)(\\[\\s*)?\\{\\s*\".*")
        && (fields.text() != null
            || !Pattern.compile(
                    "\"(words|propositions)\"\\s*:\\s*(\\[|null)|\"offsets\"\\s*:\\s*\"")
                .matcher(head)
                .find());
  }

  @Override
  public @Nullable RawText get() {
    Map<String, String> record = next();
    return record == null ? null : fields.document(record, id + "-" + count, source.name(), line);
  }

  /** The next object's fields. A list or an object in one stays JSON, and null is empty. */
  private @Nullable Map<String, String> next() {
    try {
      line = parser.currentLocation().getLineNr();
      text.startRecord(source.name(), line);
      JsonToken token = parser.nextToken();
      while (token == JsonToken.START_ARRAY || token == JsonToken.END_ARRAY) {
        token = parser.nextToken();
      }
      if (token == null) {
        return null;
      }
      line = parser.currentTokenLocation().getLineNr();
      count++;
      if (token != JsonToken.START_OBJECT) {
        throw new DataException(source.name(), line, "each document must be a JSON object");
      }
      Map<String, String> record = new LinkedHashMap<>();
      for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
        record.put(key, value(key));
      }
      return record;
    } catch (JsonProcessingException e) {
      // What follows the colon is advice to programmers.
      String cause = e.getOriginalMessage().split(": ", 2)[0];
      throw new DataException(
          source.name(),
          parser.getParsingContext().inObject() ? line : parser.currentLocation().getLineNr(),
          "not valid JSON: " + Printable.shortened(cause, 120));
    } catch (IOException e) {
      throw source.failure(e);
    }
  }

  private String value(String key) throws IOException {
    JsonToken token = parser.nextToken();
    if (token.isScalarValue()) {
      String value = token == JsonToken.VALUE_NULL ? "" : parser.getText();
      if (value.codePoints().anyMatch(c -> Character.getType(c) == Character.SURROGATE)) {
        throw new DataException(
            source.name(), line, Printable.quote(key) + " has half of a surrogate pair");
      }
      return value;
    }
    if (key.equalsIgnoreCase(fields.textName())) {
      throw new DataException(source.name(), line, Printable.quote(key) + " must be a string");
    }
    StringWriter json = new StringWriter();
    try (JsonGenerator copy = factory.createGenerator(json)) {
      copy.copyCurrentStructureExact(parser);
    }
    return json.toString();
  }
}
