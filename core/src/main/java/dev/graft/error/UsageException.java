package dev.graft.error;

/** A call that cannot work whatever the data, such as an unknown setting. */
public final class UsageException extends GraftException {
  private static final long serialVersionUID = 1;

  public UsageException(String message) {
    super(message);
  }
}
