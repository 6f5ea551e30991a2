package dev.graft.workbench;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.EnumFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.graft.error.GraftException;
import dev.graft.format.Corpus;
import dev.graft.format.Format;
import dev.graft.format.Input;
import dev.graft.text.Sentence;
import java.util.List;

/** The JSON of the page and of the database. */
final class Json {
  private static final ObjectMapper MAPPER =
      JsonMapper.builder()
          .enable(EnumFeature.WRITE_ENUMS_TO_LOWERCASE)
          .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
          .defaultSetterInfo(JsonSetter.Value.construct(Nulls.FAIL, Nulls.FAIL))
          .withConfigOverride(
              Draft.Token.class,
              token -> token.setSetterInfo(JsonSetter.Value.forValueNulls(Nulls.SET)))
          .build();

  private Json() {}

  static String write(Object value) {
    try {
      return MAPPER.writeValueAsString(value);
    } catch (JsonProcessingException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Reads a record. No value but a word's token may be missing or null. */
  static <T> T read(String json, Class<T> type) {
    try {
      T value = MAPPER.readValue(json, type);
      Draft.require(value != null, "bad JSON: null");
      return value;
    } catch (JsonProcessingException e) {
      throw new GraftException("bad JSON: " + e.getOriginalMessage(), e);
    }
  }

  /** A sentence as a line of JSON Lines. */
  static String line(Sentence sentence) {
    return Corpus.toString(List.of(sentence), Format.JSONL);
  }

  static List<Sentence> sentences(List<String> lines) {
    return lines.isEmpty()
        ? List.of()
        : Corpus.read(Input.of("the workbench", String.join("", lines)).withFormat(Format.JSONL));
  }
}
