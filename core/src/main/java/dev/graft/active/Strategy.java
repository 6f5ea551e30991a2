package dev.graft.active;

import dev.graft.error.Names;

/** How the pool is ranked. */
public enum Strategy {
  /** Expected errors per word, weighted by how typical they are, and diverse within the batch. */
  DEFAULT,
  RANDOM,
  /** The lowest likelihood of the tree, which Attardi et al. (2011) chose. */
  LIKELIHOOD,
  /** The lowest mean of the steps' probabilities. */
  AVERAGE_STEP,
  /** The lowest probability of the least sure step. */
  LOWEST_STEP,
  /** The lowest probability of the surest step. */
  HIGHEST_STEP,
  /** The smallest gap between a choice and its best rival, among steps, roles or both. */
  MARGIN,
  /** The most disagreement per word in a committee. */
  COMMITTEE,
  /** For self-training: the highest likelihood of the tree. */
  CONFIDENT,
  /** For self-training: the surest of the sentences on which a committee is unanimous. */
  AGREEMENT;

  public static Strategy named(String name) {
    return Names.choose("strategy", name, values());
  }

  /** Whether it chooses predictions to learn from as they are. */
  public boolean isSelfTraining() {
    return this == CONFIDENT || this == AGREEMENT;
  }

  /** Whether it reads the parser's steps, and nothing of the roles. */
  public boolean needsTrees() {
    return this != DEFAULT && this != RANDOM && this != MARGIN && this != COMMITTEE;
  }

  boolean needsCommittee() {
    return this == COMMITTEE || this == AGREEMENT;
  }

  @Override
  public String toString() {
    return Names.of(this);
  }
}
