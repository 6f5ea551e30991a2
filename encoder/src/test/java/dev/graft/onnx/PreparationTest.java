package dev.graft.onnx;

import static org.assertj.core.api.Assertions.assertThat;

import ai.onnx.proto.OnnxMl.ModelProto;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A graph that is prepared to its full depth must compute what the unmodified one does. */
class PreparationTest {
  private static final long[] PIECES = {101, 1996, 2457, 4748, 23099, 21737, 2094, 1012, 102};

  private static void assertAgrees(ModelProto original, int fused, double least) throws Exception {
    ModelProto prepared = Preparation.prepare(original, new int[] {12});
    assertThat(prepared.getGraph().getNodeList())
        .filteredOn(node -> node.getOpType().equals("MultiHeadAttention"))
        .hasSize(fused);
    float[] expected = new Transformer(original.toByteArray()).run(PIECES);
    float[] found = new Transformer(prepared.toByteArray()).run(PIECES);
    assertThat(found).hasSameSizeAs(expected);
    assertThat(Originals.cosine(expected, 0, found, 0, found.length)).isGreaterThan(least);
  }

  @Test
  void aRecentExportIsFused() throws Exception {
    assertAgrees(TinyBert.model(30_522, false).build(), 3, 0.999);
  }

  @Test
  void anotherKindOfAttentionIsLeftAsItIs() throws Exception {
    assertAgrees(TinyBert.model(30_522, true).build(), 0, 0.999);
  }

  @Test
  void aQuantisedExportIsFused(@TempDir Path folder) throws Exception {
    Path model = EncoderFiles.in(Originals.e5(folder)).model();
    assertAgrees(ModelProto.parseFrom(Files.readAllBytes(model)), 12, 0.99);
  }
}
