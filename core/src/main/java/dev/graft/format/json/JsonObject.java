package dev.graft.format.json;

import static dev.graft.format.bytes.ByteSource.MAX_VALUES;
import static dev.graft.text.Printable.quote;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import dev.graft.error.DataException;
import dev.graft.format.bytes.ByteSource;
import dev.graft.format.bytes.LineScanner;
import dev.graft.text.Misc;
import dev.graft.text.NormalForm;
import dev.graft.text.Printable;
import dev.graft.text.Sentence;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An object on the current line of a file, whose values are checked as they are taken. A null is
 * the same as no value.
 */
final class JsonObject {
  private static final int MAX_NAME = 20;
  private static final String ONE_A_LINE = "each line must be one whole JSON object";
  private static final int MAX_DEPTH = 16;

  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(MAX_DEPTH)
                  .maxTokenCount(MAX_VALUES)
                  .build())
          .build();

  private final LineScanner lines;
  private final String place;
  private final Map<String, Object> values = new LinkedHashMap<>();

  /** Reads the object that the parser has just started; messages call it {@code place}. */
  JsonObject(JsonParser parser, String place, LineScanner lines) throws IOException {
    this.lines = lines;
    this.place = place;
    for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
      if (parser.nextToken() != JsonToken.VALUE_NULL) {
        values.put(key, value(parser, key));
      }
    }
  }

  /** The object on the current line. */
  static JsonObject of(LineScanner lines, ByteSource source) {
    try (JsonParser parser = FACTORY.createParser(lines.text())) {
      if (parser.nextToken() == JsonToken.START_OBJECT) {
        JsonObject object = new JsonObject(parser, "", lines);
        if (parser.nextToken() == null) {
          return object;
        }
      }
      throw lines.error(ONE_A_LINE);
    } catch (JsonEOFException e) {
      throw lines.error("the line ends too early; " + ONE_A_LINE);
    } catch (StreamConstraintsException e) {
      throw lines.error(
          "the line has more than %d keys and values or %d levels, or an endless key or number"
              .formatted(MAX_VALUES, MAX_DEPTH));
    } catch (JsonProcessingException e) {
      // What follows the colon is advice to programmers.
      String cause = e.getOriginalMessage().split(": ", 2)[0];
      throw lines.error("not valid JSON: " + Printable.shortened(cause, 120) + "; " + ONE_A_LINE);
    } catch (IOException e) {
      throw source.failure(e);
    }
  }

  private Object value(JsonParser parser, String name) throws IOException {
    JsonToken token = parser.currentToken();
    if (token == JsonToken.START_OBJECT) {
      return new JsonObject(parser, name, lines);
    }
    if (token == JsonToken.START_ARRAY) {
      List<Object> items = new ArrayList<>();
      String list = Printable.shortened(name, MAX_NAME);
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        items.add(value(parser, "item " + (items.size() + 1) + " of " + list));
      }
      return items;
    }
    if (token.isNumeric()) {
      // Data frames write a column's whole numbers as 3.0 once it has a gap.
      Number number = parser.getNumberValue();
      return number.doubleValue() == number.longValue() ? Long.valueOf(number.longValue()) : number;
    }
    return token == JsonToken.VALUE_STRING ? parser.getText() : token;
  }

  boolean has(String key) {
    return values.containsKey(key);
  }

  /** Accepts keys whose values follow from the others. */
  void skip(String... keys) {
    for (String key : keys) {
      values.remove(key);
    }
  }

  /** Refuses a key that nobody took, whose value would be lost. */
  void finish() {
    if (!values.isEmpty()) {
      String key = values.keySet().iterator().next();
      throw error("unknown key " + quote(key) + "; put your own data in comments or misc");
    }
  }

  private <T> @Nullable T take(String key, Class<T> type, String kind) {
    Object value = values.remove(key);
    if (value != null && !type.isInstance(value)) {
      throw error(key + " must be " + kind);
    }
    return type.cast(value);
  }

  @Nullable JsonObject object(String key) {
    return take(key, JsonObject.class, "an object");
  }

  <T> List<T> list(String key, Class<T> type) {
    String kind = type == String.class ? "a list of strings" : "a list of objects";
    List<?> items = take(key, List.class, kind);
    if (items == null) {
      return List.of();
    }
    if (!items.stream().allMatch(type::isInstance)) {
      throw error(key + " must be " + kind);
    }
    return items.stream().map(type::cast).toList();
  }

  @Nullable String string(String key) {
    return take(key, String.class, "a string");
  }

  /** A string or a number, as text. */
  @Nullable String name(String key) {
    return values.get(key) instanceof Number ? String.valueOf(values.remove(key)) : string(key);
  }

  /** Takes all the values, which must be strings or numbers. */
  Map<String, String> names() {
    Map<String, String> all = new LinkedHashMap<>();
    for (String key : List.copyOf(values.keySet())) {
      all.put(key, String.valueOf(name(key)));
    }
    return all;
  }

  /** A value that any column format can hold; blank if there is none. */
  String cell(String key) {
    String value = string(key);
    if (value == null || value.isEmpty()) {
      return Sentence.BLANK;
    }
    if (value.indexOf('\t') >= 0 || value.startsWith(" ") || value.endsWith(" ")) {
      throw error(key + " has a tab, or a space at its edge: " + quote(value) + "; remove it");
    }
    return oneLine(key, value);
  }

  /** A form, which {@code misc} may show to be written with what FORM cannot hold. */
  String form() {
    if (values.get("misc") instanceof String misc
        && values.get("form") instanceof String form
        && Misc.get(misc, NormalForm.WRITTEN) != null
        && NormalForm.written(NormalForm.form(form, misc), misc).equals(form)) {
      values.put("form", NormalForm.form(form, misc));
    }
    return requiredCell("form");
  }

  String requiredCell(String key) {
    if (!has(key) || "".equals(values.get(key))) {
      throw error(key + " is missing or empty");
    }
    return cell(key);
  }

  String oneLine(String key, String value) {
    if (value.codePoints().anyMatch(JsonObject::breaksLines)) {
      throw error(
          key + " has a line break or half a surrogate pair: " + quote(value) + "; remove it");
    }
    return value;
  }

  private static boolean breaksLines(int c) {
    return c == '\n' || c == '\r' || Character.getType(c) == Character.SURROGATE;
  }

  long integer(String key, long lowest, long highest) {
    Object value = values.remove(key);
    if (value instanceof Long number && number >= lowest && number <= highest) {
      return number;
    }
    throw error(key + " must be a whole number from " + lowest + " to " + highest);
  }

  /** A number, or NaN if there is none. */
  double number(String key) {
    Number value = take(key, Number.class, "a number");
    if (value != null && !Float.isFinite(value.floatValue())) {
      throw error(key + " is too large");
    }
    return value == null ? Double.NaN : value.doubleValue();
  }

  DataException error(String cause) {
    return lines.error(place.isEmpty() ? cause : place + ": " + cause);
  }
}
