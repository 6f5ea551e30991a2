package dev.graft.error;

/** A job that stopped because its thread was interrupted. The thread's flag stays set. */
public final class CancelledException extends GraftException {
  private static final long serialVersionUID = 1;

  public CancelledException() {
    super("cancelled");
  }
}
