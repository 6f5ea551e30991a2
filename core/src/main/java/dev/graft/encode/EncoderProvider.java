package dev.graft.encode;

import dev.graft.learn.Progress;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The entry point of the optional {@code graft-encoder} module, which {@link Encoders} finds. */
public interface EncoderProvider {
  /** Opens the encoder in a folder, or the default English one if that is null. */
  WordEncoder open(@Nullable Path folder);

  /** Opens one version of a model of Hugging Face. */
  WordEncoder open(String name, Path snapshot);

  /** The versions of such a model that are on this machine, the newest first. */
  List<Path> cached(String name);

  /** The first of those, which is downloaded if there is none. */
  Path fetch(String name, Progress progress);
}
