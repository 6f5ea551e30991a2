package dev.graft.workbench.store;

import static dev.graft.workbench.draft.Refusals.require;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.EnumFeature;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.AnnotatedParameter;
import com.fasterxml.jackson.databind.introspect.JacksonAnnotationIntrospector;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.graft.error.GraftException;
import java.lang.reflect.Executable;
import org.jspecify.annotations.Nullable;

/** The JSON of the page and of the database. */
public final class Json {
  private static final ObjectMapper MAPPER =
      JsonMapper.builder()
          .enable(EnumFeature.WRITE_ENUMS_TO_LOWERCASE)
          .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
          .defaultSetterInfo(JsonSetter.Value.construct(Nulls.FAIL, Nulls.FAIL))
          .annotationIntrospector(
              new JacksonAnnotationIntrospector() {
                private static final long serialVersionUID = 1;

                @Override
                public JsonSetter.Value findSetterInfo(Annotated value) {
                  return isNullable(value)
                      ? JsonSetter.Value.forValueNulls(Nulls.SET)
                      : super.findSetterInfo(value);
                }
              })
          .build();

  private Json() {}

  private static boolean isNullable(Annotated value) {
    return value instanceof AnnotatedParameter parameter
        && parameter.getOwner().getAnnotated() instanceof Executable maker
        && maker.getAnnotatedParameterTypes()[parameter.getIndex()].isAnnotationPresent(
            Nullable.class);
  }

  public static String write(Object value) {
    try {
      return MAPPER.writeValueAsString(value);
    } catch (JsonProcessingException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Reads a record. Only a value that is marked {@link Nullable} may be missing or null. */
  public static <T> T read(String json, Class<T> type) {
    try {
      T value = MAPPER.readValue(json, type);
      require(value != null, "bad JSON: null");
      return value;
    } catch (JsonProcessingException e) {
      throw new GraftException("bad JSON: " + e.getOriginalMessage(), e);
    }
  }
}
