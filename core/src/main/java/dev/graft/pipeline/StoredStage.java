package dev.graft.pipeline;

import dev.graft.stage.Stage;
import dev.graft.store.Section;
import java.util.function.Supplier;

/**
 * A stage that is decoded when it is first needed, and saved again as the section that it came in.
 */
final class StoredStage {
  private final Supplier<Section> section;
  private Supplier<Stage> source;

  StoredStage(StageKind kind, Stage stage) {
    source = () -> stage;
    section = () -> Section.of(kind.version, stage::write);
  }

  StoredStage(StageKind kind, String file, Section stored) {
    source = () -> stored.decode(file, kind.learner()::read);
    section = () -> stored;
  }

  Section section() {
    return section.get();
  }

  synchronized Stage get() {
    Stage stage = source.get();
    source = () -> stage;
    return stage;
  }
}
