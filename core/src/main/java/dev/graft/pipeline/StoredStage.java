package dev.graft.pipeline;

import dev.graft.error.ModelException;
import dev.graft.stage.Stage;
import dev.graft.store.SectionReader;
import dev.graft.store.SectionWriter;
import java.util.function.Supplier;

/**
 * A stage that is decoded when it is first needed, and saved again as the bytes that it came in.
 */
final class StoredStage {
  private final Supplier<byte[]> bytes;
  private Supplier<Stage> source;

  StoredStage(Stage stage) {
    source = () -> stage;
    bytes =
        () -> {
          SectionWriter out = new SectionWriter();
          stage.write(out);
          return out.toBytes();
        };
  }

  StoredStage(StageKind kind, SectionReader section) {
    source = () -> section.readWhole(kind.learner()::read);
    bytes = section::toBytes;
  }

  byte[] toBytes() {
    return bytes.get();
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
