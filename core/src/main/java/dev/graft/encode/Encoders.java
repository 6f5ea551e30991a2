package dev.graft.encode;

import dev.graft.error.GraftException;
import dev.graft.learn.Progress;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Opens encoders through the optional module. A JVM opens each once, and keeps it open. Only a name
 * that the user gives leads to a download, and never one in a model file.
 */
public final class Encoders {
  private static final int SHOWN_DIGITS = 12;
  private static final Map<Optional<Path>, WordEncoder> OPEN = new HashMap<>();

  /** The name of a model on Hugging Face, which has no {@code ..} or {@code --}. */
  private static final Pattern HUB_NAME =
      Pattern.compile("(?!.*(\\.\\.|--))\\w[\\w.-]{0,95}/\\w[\\w.-]{0,95}");

  /** A download is announced even to a caller that has no listener. */
  private static final Progress LOGGED =
      new Progress() {
        @Override
        public void note(String message) {
          System.getLogger("dev.graft").log(System.Logger.Level.INFO, message);
        }
      };

  private Encoders() {}

  /** The model on Hugging Face that a path names, unless it starts with a folder that exists. */
  public static Optional<String> hubName(Path path) {
    return Optional.of(path.toString().replace(File.separatorChar, '/'))
        .filter(name -> HUB_NAME.matcher(name).matches() && !Files.exists(path.getName(0)));
  }

  public static WordEncoder open(@Nullable Path folder) {
    return open(folder, Progress.NONE);
  }

  /** The encoder in a folder or of a {@link #hubName}, or the default English one for null. */
  public static synchronized WordEncoder open(@Nullable Path folder, Progress progress) {
    Optional<String> name = Optional.ofNullable(folder).flatMap(Encoders::hubName);
    if (name.isPresent()) {
      return open(name.get(), fetch(name.get(), progress));
    }
    return OPEN.computeIfAbsent(
        Optional.ofNullable(folder).map(path -> path.toAbsolutePath().normalize()),
        unused -> provided(provider -> provider.open(folder)));
  }

  /** The folder of a model of Hugging Face, which is downloaded if this machine lacks it. */
  public static synchronized Path fetch(String name, Progress progress) {
    Progress heard = progress.equals(Progress.NONE) ? LOGGED : progress;
    return provided(provider -> provider.fetch(name, heard));
  }

  private static synchronized WordEncoder open(String name, Path snapshot) {
    // The snapshot's folder may also be opened by its path, and then an export in it comes first.
    return OPEN.computeIfAbsent(
        Optional.of(snapshot.resolve(name)),
        unused -> provided(provider -> provider.open(name, snapshot)));
  }

  /** As {@link #open(Path)}, but refuses any other encoder than the one that a model names. */
  public static WordEncoder open(@Nullable Path folder, String name, String hash) {
    if (folder == null && HUB_NAME.matcher(name).matches()) {
      return cached(name, hash);
    }
    WordEncoder encoder = open(folder);
    Optional<WordEncoder> same = matching(encoder, hash);
    if (same.isPresent()) {
      return same.get();
    }
    String found = describe(encoder.name(), encoder.hash());
    throw new GraftException(
        "the model needs the encoder "
            + describe(name, hash)
            + (folder == null
                ? ", not the default " + found + "; name its folder with --encoder"
                : ", but " + folder + " holds " + found));
  }

  private static WordEncoder cached(String name, String hash) {
    List<Path> snapshots = provided(provider -> provider.cached(name));
    for (Path snapshot : snapshots) {
      Optional<WordEncoder> same = matching(open(name, snapshot), hash);
      if (same.isPresent()) {
        return same.get();
      }
    }
    throw new GraftException(
        "the model needs the encoder "
            + describe(name, hash)
            + (snapshots.isEmpty()
                ? ", which is not on this machine. To get it from huggingface.co, run: graft download "
                    + name
                : ", and this machine has another version; name a folder of that one with --encoder"));
  }

  private static Optional<WordEncoder> matching(WordEncoder encoder, String hash) {
    return encoder.hash().equals(hash)
        ? Optional.of(encoder)
        : encoder.earlier().flatMap(other -> matching(other, hash));
  }

  private static String describe(String name, String hash) {
    return name + " (hash " + hash.substring(0, Math.min(SHOWN_DIGITS, hash.length())) + ")";
  }

  private static <T> T provided(Function<EncoderProvider, T> call) {
    try {
      return call.apply(
          ServiceLoader.load(EncoderProvider.class, Encoders.class.getClassLoader())
              .findFirst()
              .orElseThrow(
                  () ->
                      new GraftException(
                          "the encoder profile needs dev.graft:graft-encoder on the class path")));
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
