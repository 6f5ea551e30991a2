package dev.graft.encode;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The entry point of the optional {@code graft-encoder} module, which {@link Encoders} finds. */
public interface EncoderProvider {
  /** Opens the encoder in a folder, or the default English one if that is null. */
  WordEncoder open(@Nullable Path folder);
}
