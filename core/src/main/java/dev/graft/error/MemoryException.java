package dev.graft.error;

/** A job that the Java heap is too small for. The message says how to allow more. */
public final class MemoryException extends GraftException {
  private static final long serialVersionUID = 1;

  public MemoryException(OutOfMemoryError cause) {
    super(message("out of memory", 0), cause);
  }

  /** A refusal before the attempt, of a job that needs at least this many bytes. */
  public MemoryException(String problem, long needed) {
    super(message(problem, needed));
  }

  private static String message(String problem, long needed) {
    long heap = Runtime.getRuntime().maxMemory();
    long gigabytes = 1 + ((2 * Math.max(heap, needed)) >> 30);
    return "%s; Java may use %d MB. Allow more with -Xmx, as in GRAFT_OPTS=-Xmx%dg"
        .formatted(problem, heap >> 20, gigabytes);
  }
}
