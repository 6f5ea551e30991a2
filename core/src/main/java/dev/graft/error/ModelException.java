package dev.graft.error;

/** A model file that cannot be opened. */
public final class ModelException extends GraftException {
  private static final long serialVersionUID = 1;

  /** Why the file was refused. */
  public enum Reason {
    NOT_A_MODEL,
    TRUNCATED,
    CORRUPT,
    TOO_NEW
  }

  private final Reason reason;

  public ModelException(String file, Reason reason, String cause) {
    super(file + ": " + cause);
    this.reason = reason;
  }

  public Reason reason() {
    return reason;
  }
}
