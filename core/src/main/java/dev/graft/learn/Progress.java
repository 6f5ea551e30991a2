package dev.graft.learn;

/** Receives reports from long jobs; the library itself never prints. */
public interface Progress {
  Progress NONE = new Progress() {};

  /**
   * A task has done some of its steps. It is over when {@code done} reaches {@code total}. A step
   * is also where a cancelled job stops, even one whose reports nobody reads.
   */
  default void step(String task, long done, long total) {
    Workers.checkCancelled();
  }

  /** Something that the user should know, as one line. */
  default void note(String message) {}
}
