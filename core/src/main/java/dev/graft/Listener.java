package dev.graft;

/** Hears from a long job, perhaps on several of its threads. What it throws ends the job. */
public interface Listener {
  /** The total of a task whose size is not known, such as reading a stream. */
  long UNKNOWN = -1;

  /** A task, such as "parse", has done some of its steps. */
  void step(String task, long done, long total);

  /** A line that the command line would print on standard error. */
  default void note(String message) {}
}
