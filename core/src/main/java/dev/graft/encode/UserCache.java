package dev.graft.encode;

import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** The user's folder for files that only save time. */
public final class UserCache {
  private UserCache() {}

  /** One part of it. There is none if {@code GRAFT_CACHE} is {@code off}, or without a home. */
  public static Optional<Path> folder(String part) {
    Optional<String> chosen = variable("GRAFT_CACHE");
    if (chosen.isPresent()) {
      return chosen.filter(name -> !name.equals("off")).map(name -> Path.of(name, part));
    }
    return Stream.concat(
            Stream.of("XDG_CACHE_HOME", "LOCALAPPDATA").flatMap(name -> variable(name).stream()),
            Stream.of(System.getProperty("user.home") + "/.cache"))
        .map(caches -> Path.of(caches, "graft", part))
        .filter(Path::isAbsolute)
        .findFirst();
  }

  /**
   * The encoder, with its vectors kept only in a cache that the user named: they reveal the text.
   */
  public static WordEncoder around(WordEncoder encoder) {
    return variable("GRAFT_CACHE")
        .flatMap(named -> folder("vectors"))
        .<WordEncoder>map(kept -> new CachedEncoder(encoder, kept))
        .orElse(encoder);
  }

  private static Optional<String> variable(String name) {
    return Optional.ofNullable(System.getenv(name)).filter(value -> !value.isEmpty());
  }
}
