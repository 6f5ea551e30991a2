package dev.graft.active;

import dev.graft.error.UsageException;
import dev.graft.pipeline.StageKind;
import java.util.Set;

/** What the annotator will correct. */
public enum Task {
  TREES,
  ROLES,
  BOTH;

  public static Task named(String name) {
    for (Task task : values()) {
      if (task.name().equalsIgnoreCase(name.strip())) {
        return task;
      }
    }
    throw new UsageException("unknown task '" + name + "'; use trees, roles or both");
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
}
