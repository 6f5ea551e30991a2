package dev.graft.hub;

import dev.graft.format.Failures;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.math.NumberUtils;

/** The environment variables of Hugging Face's own clients, which mean the same here. */
public record HubSettings(Map<String, String> variables) {
  private static final int USUAL_SECONDS = 30;

  Path cache() {
    return path("HF_HUB_CACHE", "HUGGINGFACE_HUB_CACHE").orElseGet(() -> home().resolve("hub"));
  }

  private Path home() {
    return path("HF_HOME")
        .orElseGet(
            () -> path("XDG_CACHE_HOME").orElse(expanded("~/.cache")).resolve("huggingface"));
  }

  URI endpoint() {
    return URI.create(
        first("HF_ENDPOINT").orElse("https://huggingface.co").replaceFirst("/*$", "/"));
  }

  boolean isOffline() {
    return isOn("HF_HUB_OFFLINE", "TRANSFORMERS_OFFLINE");
  }

  int timeoutMillis() {
    int seconds = NumberUtils.toInt(first("HF_HUB_DOWNLOAD_TIMEOUT").orElse(""), USUAL_SECONDS);
    return (int) Math.min(Integer.MAX_VALUE, 1000L * Math.max(1, seconds));
  }

  /** The user's token, for private and gated models. */
  Optional<String> token() {
    if (isOn("HF_HUB_DISABLE_IMPLICIT_TOKEN")) {
      return Optional.empty();
    }
    Path file = path("HF_TOKEN_PATH").orElseGet(() -> home().resolve("token"));
    Optional<String> given = first("HF_TOKEN");
    try {
      return (given.isEmpty() && Files.exists(file) ? Optional.of(Files.readString(file)) : given)
          .map(token -> token.replaceAll("\\s", ""))
          .filter(token -> !token.isEmpty());
    } catch (IOException e) {
      throw Failures.cannot("read", file.toString(), e);
    }
  }

  private boolean isOn(String... names) {
    return first(names)
        .filter(value -> Set.of("1", "ON", "YES", "TRUE").contains(value.toUpperCase(Locale.ROOT)))
        .isPresent();
  }

  private Optional<Path> path(String... names) {
    return first(names).map(HubSettings::expanded);
  }

  private static Path expanded(String path) {
    return Path.of(
        path.startsWith("~/") ? System.getProperty("user.home") + path.substring(1) : path);
  }

  private Optional<String> first(String... names) {
    return Stream.of(names)
        .map(name -> variables.getOrDefault(name, ""))
        .filter(value -> !value.isEmpty())
        .findFirst();
  }
}
