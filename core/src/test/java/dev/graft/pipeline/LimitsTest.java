package dev.graft.pipeline;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.graft.error.ModelException;
import dev.graft.learn.linear.LinearModel;
import dev.graft.store.ModelFile;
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
    SectionWriter gate = new SectionWriter();
    Gate.EMPTY.write(gate);
    Map<String, byte[]> sections = new HashMap<>();
    IntStream.range(1, 1000).forEach(domain -> sections.put("gate." + domain, gate.toBytes()));
    byte[] file = ModelFile.write(sections);
    assertThatThrownBy(() -> Model.read("m", new ByteArrayInputStream(file)))
        .hasMessage("m: the model has more than 64 domains");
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
    SectionReader in = new SectionReader("m", ByteBuffer.wrap(out.toBytes()));
    assertThatThrownBy(() -> LinearModel.read(in))
        .isInstanceOf(ModelException.class)
        .hasMessageContaining("not hashes");
  }
}
