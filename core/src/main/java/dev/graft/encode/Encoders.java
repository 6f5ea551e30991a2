package dev.graft.encode;

import dev.graft.error.GraftException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/** Opens encoders through the optional module. A JVM opens each folder once, and keeps it open. */
public final class Encoders {
  private static final int SHOWN_DIGITS = 12;
  private static final Map<Optional<Path>, WordEncoder> OPEN = new HashMap<>();

  private Encoders() {}

  /** The encoder in a folder, or the default English one if that is null. */
  public static synchronized WordEncoder open(@Nullable Path folder) {
    return OPEN.computeIfAbsent(
        Optional.ofNullable(folder).map(path -> path.toAbsolutePath().normalize()),
        unused -> load(folder));
  }

  /** As {@link #open(Path)}, but refuses any other encoder than the one that a model names. */
  public static WordEncoder open(@Nullable Path folder, String name, String hash) {
    WordEncoder encoder = open(folder);
    if (encoder.hash().equals(hash)) {
      return encoder;
    }
    String found = describe(encoder.name(), encoder.hash());
    throw new GraftException(
        "the model needs the encoder "
            + describe(name, hash)
            + (folder == null
                ? ", not the default " + found + "; name its folder with --encoder"
                : ", but " + folder + " holds " + found));
  }

  private static String describe(String name, String hash) {
    return name + " (hash " + hash.substring(0, Math.min(SHOWN_DIGITS, hash.length())) + ")";
  }

  private static WordEncoder load(@Nullable Path folder) {
    try {
      return ServiceLoader.load(EncoderProvider.class, Encoders.class.getClassLoader())
          .findFirst()
          .orElseThrow(
              () ->
                  new GraftException(
                      "the encoder profile needs dev.graft:graft-encoder on the class path"))
          .open(folder);
    } catch (LinkageError | ServiceConfigurationError e) {
      throw new GraftException(
          "the encoder's libraries cannot be loaded on "
              + System.getProperty("os.name")
              + " "
              + System.getProperty("os.arch")
              + " ("
              + rootCause(e)
              + "). On Linux they need glibc 2.27 or newer, which Alpine lacks; the other profiles work without them",
          e);
    }
  }

  private static Throwable rootCause(Throwable e) {
    return e.getCause() == null ? e : rootCause(e.getCause());
  }
}
