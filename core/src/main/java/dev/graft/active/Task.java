package dev.graft.active;

import dev.graft.error.Names;
import dev.graft.pipeline.StageKind;
import java.util.Set;

/** What the annotator will correct. */
public enum Task {
  TREES,
  ROLES,
  BOTH;

  public static Task named(String name) {
    return Names.choose("task", name, values());
  }

  /** All that some stages can serve. */
  public static Task of(Set<StageKind> stages) {
    return !stages.contains(StageKind.SRL)
        ? TREES
        : stages.contains(StageKind.PARSE) ? BOTH : ROLES;
  }

  public boolean hasTrees() {
    return this != ROLES;
  }

  public boolean hasRoles() {
    return this != TREES;
  }

  @Override
  public String toString() {
    return Names.of(this);
  }
}
