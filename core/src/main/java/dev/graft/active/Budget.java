package dev.graft.active;

import dev.graft.error.UsageException;
import java.util.Locale;

/** How much annotation to ask for, at most. */
public record Budget(Unit unit, int amount) {
  /** What the annotator's effort is counted in. */
  public enum Unit {
    SENTENCES,
    WORDS,
    /** Arcs, roles and rolesets that are asked for one by one. */
    ARCS;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public Budget {
    if (amount < 1) {
      throw new UsageException("the budget must be at least 1");
    }
  }

  @Override
  public String toString() {
    return amount + " " + unit;
  }
}
