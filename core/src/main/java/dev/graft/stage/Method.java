package dev.graft.stage;

import dev.graft.error.Names;
import java.util.Locale;

/** The ways to adapt a stage that Lim et al. (2014) describe, and Graft's default. */
public enum Method {
  /** Keeps the source model. */
  SOURCE_ONLY,
  /** Trains afresh on the target data. */
  TARGET_ONLY,
  /** Trains afresh on the data of both domains. */
  SOURCE_PLUS_TARGET,
  /** Trains on the target data, with the source model's predictions as features. */
  PRED,
  /** Interpolates the source model and a target-only one. */
  LIN_INT,
  /** Feature augmentation: trains afresh, with shared weights and each domain's own. */
  FEATURE_AUGMENTATION,
  /** Trains on the target data while staying near the source model. */
  PRIOR,
  /** The prior for text like the target's, and the unchanged source model for other text. */
  GATED;

  /** The method of a name that {@link #toString} gives, or of the paper's name for it. */
  public static Method named(String name) {
    String wanted =
        name.strip()
            .toLowerCase(Locale.ROOT)
            .replace("src", "source")
            .replace("tgt", "target")
            .replace("+", "-plus-");
    return wanted.equals("fa") ? FEATURE_AUGMENTATION : Names.choose("method", wanted, values());
  }

  /** Whether it serves only a stage that is made of linear models. */
  public boolean isLinear() {
    return this == PRED || this == LIN_INT || this == FEATURE_AUGMENTATION;
  }

  /** Whether it retrains on the source domain's data. */
  public boolean needsSource() {
    return this == SOURCE_PLUS_TARGET || this == FEATURE_AUGMENTATION;
  }

  public boolean usesPrior() {
    return this == PRIOR || this == GATED;
  }

  @Override
  public String toString() {
    return Names.of(this);
  }
}
