package dev.graft.inputs.table;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * A file as a user brings it.
 *
 * @param line that of the refusal, or 0 if it concerns the whole file
 * @param cause what the refusal must say; empty if the file must give the clean file's result
 */
public record SavedFile(String title, String name, byte[] bytes, int line, List<String> cause) {
  public static SavedFile of(String title, String name, byte[] bytes) {
    return new SavedFile(title, name, bytes, 0, List.of());
  }

  public static SavedFile of(String title, String name, String text) {
    return of(title, name, text.getBytes(UTF_8));
  }

  public SavedFile refused(int at, String... words) {
    return new SavedFile(title, name, bytes, at, List.of(words));
  }

  public boolean isRefused() {
    return !cause.isEmpty();
  }

  /** Saves the file in a new folder inside this one. */
  public Path saveIn(Path folder) {
    try {
      return Files.write(Files.createTempDirectory(folder, "in").resolve(name), bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Checks a refusal by an interface that calls the file {@code shownName}. */
  public void checkRefusal(String message, String shownName) {
    assertThat(message)
        .as(title)
        .contains(shownName + (line > 0 ? ":" + line + ": " : ": "))
        .contains(cause)
        .doesNotContain("Exception", "internal error", "\tat ");
  }

  @Override
  public String toString() {
    return title;
  }
}
