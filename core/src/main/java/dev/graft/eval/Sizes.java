package dev.graft.eval;

/** Guards the scorers that pair sentences and words by position. */
final class Sizes {
  private Sizes() {}

  static void check(String things, int gold, int system) {
    if (gold != system) {
      throw new IllegalArgumentException(
          "gold has " + gold + " " + things + " but the system has " + system);
    }
  }
}
