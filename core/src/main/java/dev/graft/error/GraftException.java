package dev.graft.error;

import org.jspecify.annotations.Nullable;

/** A failure whose message is fit to show to a user as it stands. */
public class GraftException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public GraftException(String message) {
    super(message);
  }

  public GraftException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
