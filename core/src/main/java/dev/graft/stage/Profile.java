package dev.graft.stage;

import dev.graft.error.UsageException;
import java.util.Arrays;
import java.util.Locale;

/** What to favour when training from nothing. An adapted model keeps its prior's profile. */
public enum Profile {
  FAST,
  ACCURATE,
  /** The system of Attardi et al. (2011). */
  DESR,
  /** The accurate profile's parts, over the vectors of a pretrained encoder. */
  ENCODER;

  public static Profile named(String name) {
    for (Profile profile : values()) {
      if (profile.toString().equals(name)) {
        return profile;
      }
    }
    throw new UsageException(
        "unknown profile '" + name + "'; the profiles are " + Arrays.toString(values()));
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
