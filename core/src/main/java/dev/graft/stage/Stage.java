package dev.graft.stage;

import dev.graft.store.SectionWriter;
import java.util.Map;

/** The trained part of a model for one task. Immutable, and safe to share between threads. */
public interface Stage {
  /** Writes what {@link Learner#read} reads. The same weights always give the same bytes. */
  void write(SectionWriter out);

  /** Labels and sizes for people to read, in the order to show them. */
  Map<String, String> describe();
}
