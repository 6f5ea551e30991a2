package dev.graft.store;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A section that others refer to. The file holds it once, and it is decoded once for them all. */
public final class SharedPart {
  private final Section section;
  private @Nullable Object decoded;

  public SharedPart(Section section) {
    this.section = section;
  }

  public Section section() {
    return section;
  }

  synchronized <T> T decode(String file, Class<T> type, Function<SectionReader, T> decoder) {
    if (decoded == null) {
      decoded = section.decode(file, decoder);
    }
    return type.cast(decoded);
  }
}
