package dev.graft;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;

/** The public corpora in {@code shared/data}, beside the checkout. They are never committed. */
public final class SharedData {
  private SharedData() {}

  /** A file among them. Without it, the calling test is skipped. */
  public static Path path(String name) {
    Path file = Path.of("../../shared/data", name);
    assumeTrue(Files.exists(file), "this test needs ../shared/data/" + name);
    return file;
  }
}
