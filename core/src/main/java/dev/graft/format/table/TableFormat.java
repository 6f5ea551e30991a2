package dev.graft.format.table;

import dev.graft.error.Names;
import dev.graft.error.UsageException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;

/** The forms of a table. Each one's name is also its files' extension. */
public enum TableFormat {
  CSV,
  TSV,
  JSONL;

  public static TableFormat named(String name) {
    return Names.choose("table format", name, values());
  }

  /**
   * The format that an output's name asks for, under any {@code .gz}; null if it has no extension
   * or {@code .txt}. Any other is refused, since a program would misread such a file.
   */
  public static @Nullable TableFormat ofFile(@Nullable Path file) {
    String name = file == null ? "" : file.toString().toLowerCase(Locale.ROOT);
    String extension = FilenameUtils.getExtension(name.replaceFirst("\\.gz$", ""));
    if (extension.isEmpty() || extension.equals("txt")) {
      return null;
    }
    return Arrays.stream(values())
        .filter(format -> format.toString().equals(extension))
        .findAny()
        .orElseThrow(
            () ->
                new UsageException(
                    "no table is written under the name "
                        + file
                        + "; end it in .csv, .tsv or .jsonl, or name the format with --to"));
  }

  @Override
  public String toString() {
    return Names.of(this);
  }
}
