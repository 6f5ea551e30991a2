package dev.graft.active;

import dev.graft.error.UsageException;
import dev.graft.text.Sentence;
import java.util.Locale;

/** How much annotation to ask for, at most. */
public record Budget(Unit unit, int amount) {
  /** What the annotator's effort is counted in. */
  public enum Unit {
    SENTENCES,
    WORDS
  }

  public Budget {
    if (amount < 1) {
      throw new UsageException("the budget must be at least 1");
    }
  }

  public int cost(Sentence sentence) {
    return unit == Unit.WORDS ? sentence.size() : 1;
  }

  @Override
  public String toString() {
    return amount + " " + unit.name().toLowerCase(Locale.ROOT);
  }
}
