package dev.graft.spark;

import dev.graft.format.Fields;
import dev.graft.format.Input;
import java.io.InputStream;
import java.io.Serializable;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/**
 * How a job's files are read.
 *
 * @param format a name that {@code --from} takes; without one, a file's name and first lines decide
 */
record Reading(@Nullable String format, String encoding, Fields fields) implements Serializable {
  Input open(String name, String id, InputStream bytes) {
    return Input.of(name, bytes)
        .withId(id, false)
        .from(format)
        .withFields(fields)
        .withCharset(Charset.forName(encoding));
  }
}
