package dev.graft.stage;

import dev.graft.error.Names;

/** The name of a standard {@link Recipe}. */
public enum Profile {
  FAST,
  ACCURATE,
  /** The system of Attardi et al. (2011). */
  DESR,
  /** The accurate profile's parts, over the vectors of a pretrained encoder. */
  ENCODER;

  public static Profile named(String name) {
    return Names.choose("profile", name, values());
  }

  @Override
  public String toString() {
    return Names.of(this);
  }
}
