package dev.graft.fuzz;

import java.util.List;

/**
 * A reader under test. {@code core/fuzz} runs every class of this package whose name ends in {@code
 * Target} under Jazzer, and {@link MutationTest} tries a few seeded inputs on each in CI.
 */
interface Target {
  /** Sound inputs to start from. */
  List<byte[]> seeds();

  /**
   * Reads an input and uses the result. A refusal is caught here; whatever escapes is a finding.
   */
  void run(byte[] input);
}
