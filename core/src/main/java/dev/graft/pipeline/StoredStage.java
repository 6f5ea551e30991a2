package dev.graft.pipeline;

import dev.graft.stage.Stage;
import dev.graft.store.Section;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A stage that is decoded when it is first needed, and saved again as the section that it came in.
 */
final class StoredStage {
  private final Supplier<Section> section;
  private final Supplier<Stage> source;
  private volatile @Nullable Stage decoded;

  StoredStage(StageKind kind, Stage stage) {
    decoded = stage;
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

  boolean isDecoded() {
    return decoded != null;
  }

  synchronized Stage get() {
    Stage stage = decoded;
    if (stage == null) {
      stage = source.get();
      decoded = stage;
    }
    return stage;
  }
}
