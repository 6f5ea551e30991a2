package dev.graft.pipeline;

import dev.graft.error.ModelException;
import dev.graft.stage.Stage;
import dev.graft.store.SectionReader;
import java.util.function.Supplier;

/** A stage that is decoded when it is first needed, so that one that never runs costs no time. */
final class StoredStage {
  private Supplier<Stage> source;

  StoredStage(Stage stage) {
    source = () -> stage;
  }

  StoredStage(StageKind kind, SectionReader section) {
    source = () -> kind.learner().read(section);
  }

  /** A section can be read only once, so a failure is kept just as a stage is. */
  synchronized Stage get() {
    try {
      Stage stage = source.get();
      source = () -> stage;
      return stage;
    } catch (ModelException e) {
      source =
          () -> {
            throw e;
          };
      throw e;
    }
  }
}
