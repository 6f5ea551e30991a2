package dev.graft.text;

import dev.graft.error.DataException;

/**
 * Takes the faults after which reading or checking can go on. Every job but {@code graft check}
 * stops at the first.
 */
public interface Faults {
  Faults STOP =
      fault -> {
        throw fault;
      };

  void report(DataException fault);
}
