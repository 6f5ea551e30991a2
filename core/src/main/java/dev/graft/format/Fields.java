package dev.graft.format;

import dev.graft.error.DataException;
import dev.graft.text.DocumentInfo;
import dev.graft.text.Printable;
import java.io.Serializable;
import java.io.StringReader;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Which of a record's fields hold its text and its id.
 *
 * @param text null for "text"
 * @param id null for "id", which a record may then lack
 */
public record Fields(@Nullable String text, @Nullable String id) implements Serializable {
  public static final Fields USUAL = new Fields(null, null);

  String textName() {
    return text == null ? "text" : text;
  }

  /** The field of this name, as it is or as a person would also type it. */
  static @Nullable String find(String name, Collection<String> names) {
    return names.contains(name)
        ? name
        : names.stream()
            .filter(own -> own.strip().equalsIgnoreCase(name.strip()))
            .findFirst()
            .orElse(null);
  }

  /** A record as a document, whose metadata are the other fields. */
  RawText document(Map<String, String> record, String otherId, String file, long line) {
    Map<String, String> rest = new LinkedHashMap<>(record);
    String content = rest.remove(require(textName(), "--text-field", record.keySet(), file, line));
    String idName =
        id == null
            ? find("id", rest.keySet())
            : require(id, "--id-field", record.keySet(), file, line);
    String own = idName == null ? "" : record.getOrDefault(idName, "");
    rest.remove(idName);
    return new RawText(
        new DocumentInfo(own.isBlank() ? otherId : own, rest),
        new StringReader(Objects.requireNonNull(content)),
        line);
  }

  static String require(
      String name, String option, Collection<String> names, String file, long line) {
    String found = find(name, names);
    if (found == null) {
      throw new DataException(
          file,
          line,
          "there is no field %s, only %s; name the right one with %s"
              .formatted(
                  Printable.quote(name), Printable.shortened(names.toString(), 200), option));
    }
    return found;
  }
}
