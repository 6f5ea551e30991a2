package dev.graft.pipeline;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.graft.error.ModelException;
import dev.graft.learn.linear.LinearModel;
import dev.graft.store.ModelFile;
import dev.graft.store.Section;
import dev.graft.store.SectionReader;
import dev.graft.store.SectionWriter;
import java.io.ByteArrayInputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Small inputs that would take much time or memory, and that random damage never comes upon. */
class LimitsTest {
  @Test
  void aModelOfTooManyDomainsIsRefused() {
    Section gate = Section.of(1, Gate.EMPTY::write);
    Map<String, Section> sections = new HashMap<>();
    IntStream.range(1, 1000).forEach(domain -> sections.put("gate." + domain, gate));
    byte[] file = ModelFile.write(sections);
    assertThatThrownBy(() -> Model.read("m", new ByteArrayInputStream(file)))
        .hasMessage("m: the model has more than 64 domains");
  }

  @Test
  void aNewerSectionIsRefusedBeforeAnyWork() {
    byte[] file =
        ModelFile.write(Map.of("parse", Section.of(StageKind.PARSE.version + 1, out -> {})));
    assertThatThrownBy(() -> Model.read("m", new ByteArrayInputStream(file)))
        .hasMessageContaining("upgrade Graft");
  }

  @Test
  void keysThatWouldCrowdTheHashTableAreRefused() {
    int rows = 100_000;
    // Each key is one more than the last, and has one weight.
    byte[] steps = new byte[4 * rows];
    Arrays.fill(steps, (byte) 1);
    SectionWriter out = new SectionWriter();
    out.writeInt(1);
    out.writeInt(rows);
    out.writeBytes(steps);
    SectionReader in = new Section(2, ByteBuffer.wrap(out.toBytes())).open("m");
    assertThatThrownBy(() -> LinearModel.read(in))
        .isInstanceOf(ModelException.class)
        .hasMessageContaining("not hashes");
  }
}
