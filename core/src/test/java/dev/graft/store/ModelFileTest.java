package dev.graft.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.graft.error.ModelException;
import dev.graft.error.ModelException.Reason;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.Test;

class ModelFileTest {
  private final byte[] file = ModelFile.write(Map.of("part", section()));

  @Test
  void sectionsComeBack() throws IOException {
    SectionReader in =
        ModelFile.read("m", new ByteArrayInputStream(file)).sections().get("part").open("m");
    assertThat(in.version()).isEqualTo(7);
    assertThat(in.readStrings()).containsExactly("a b", "é");
    assertThat(in.readFloats()).containsExactly(1.5f, -2);
    assertThat(in.readLongs()).containsExactly(Long.MIN_VALUE);
  }

  @Test
  void everyFlippedBitIsDamage() {
    for (int bit = 0; bit < 8 * file.length; bit++) {
      byte[] damaged = file.clone();
      damaged[bit / 8] ^= (byte) (1 << (bit % 8));
      assertThat(refusal(damaged).reason()).isEqualTo(Reason.CORRUPT);
    }
  }

  @Test
  void everyPrefixIsTruncated() {
    for (int length = 1; length < file.length; length++) {
      assertThat(refusal(Arrays.copyOf(file, length)).reason()).isEqualTo(Reason.TRUNCATED);
    }
  }

  @Test
  void aNewerFormatNamesBothVersions() {
    setInHeader(8, 99);
    assertThat(refusal(file).reason()).isEqualTo(Reason.TOO_NEW);
    assertThat(refusal(file)).hasMessageContainingAll("version 99", "up to " + ModelFile.VERSION);
  }

  @Test
  void aModelPastTheLimitIsRefusedByItsHeader() {
    setInHeader(12, 1500 << 20);
    assertThat(refusal(file)).hasMessage("m: the model has 1500 MB, and the limit is 1024");
  }

  private void setInHeader(int place, int value) {
    ByteBuffer header = ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN).putInt(place, value);
    CRC32C crc = new CRC32C();
    crc.update(file, 0, 20);
    header.putInt(20, (int) crc.getValue());
  }

  @Test
  void otherFilesAreNotModels() {
    for (String text : List.of("", "hi", "1\tThe\tthe\tDET\tDT\t_\t2\tdet\t_\t_\n")) {
      assertThat(refusal(text.getBytes(StandardCharsets.UTF_8)).reason())
          .isEqualTo(Reason.NOT_A_MODEL);
    }
  }

  @Test
  void aHugeCountIsRefusedBeforeItIsAllocated() {
    SectionWriter out = new SectionWriter();
    out.writeInt(Integer.MAX_VALUE);
    SectionReader in = new Section(2, ByteBuffer.wrap(out.toBytes())).open("m");
    assertThatThrownBy(in::readLongs).isInstanceOf(ModelException.class);
  }

  private static Section section() {
    SectionWriter out = new SectionWriter();
    out.writeStrings(List.of("a b", "é"));
    out.writeFloats(new float[] {1.5f, -2});
    out.writeLongs(new long[] {Long.MIN_VALUE});
    return new Section(7, ByteBuffer.wrap(out.toBytes()));
  }

  private static ModelException refusal(byte[] bytes) {
    return catchThrowableOfType(
        ModelException.class, () -> ModelFile.read("m", new ByteArrayInputStream(bytes)));
  }
}
