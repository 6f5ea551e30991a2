package dev.graft.onnx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import ai.onnx.proto.OnnxMl.ModelProto;
import ai.onnx.proto.OnnxMl.TensorProto;
import dev.graft.encode.Encoders;
import dev.graft.encode.WordEncoder;
import dev.graft.error.GraftException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Folders as users bring them. */
class EncoderFolderTest {
  private static final List<String> WORDS = List.of("The", "court", "adjourned", ".");

  @TempDir Path parent;

  private final ModelProto.Builder bert = TinyBert.model(30_522, false);
  private Path folder;
  private Path model;
  private Path tokenizer;

  @BeforeEach
  void export() throws IOException {
    folder = Files.createDirectory(parent.resolve("legal-bert"));
    tokenizer = Files.copy(Originals.MINI_LM.tokenizer(), folder.resolve("tokenizer.json"));
    model = folder.resolve("model.onnx");
    save();
  }

  private void save() throws IOException {
    Files.write(model, bert.build().toByteArray());
  }

  private WordEncoder open(Path path) {
    return new OnnxProvider().open(path);
  }

  private void assertRefused(Path file, String cause) {
    assertThatThrownBy(() -> open(folder))
        .isInstanceOf(GraftException.class)
        .hasMessageStartingWith(file + ": ")
        .hasMessageContaining(cause);
  }

  @Test
  void aRepositoryWithSeveralExportsIsTheSameEncoderFromEveryPath() throws IOException {
    String hash = open(folder).hash();
    Path exports = Files.createDirectory(folder.resolve("onnx"));
    Path moved = Files.move(model, exports.resolve("model.onnx"));
    Files.writeString(exports.resolve("model_fp16.onnx"), "");
    Files.writeString(tokenizer, "\ufeff" + Files.readString(tokenizer).replace("\n", "\r\n"));
    for (Path path : List.of(folder, exports, moved)) {
      assertThat(open(path)).extracting("name", "hash").containsExactly("legal-bert", hash);
    }
    Files.move(moved, exports.resolve("model_O2.onnx"));
    assertRefused(folder, "[model_O2.onnx, model_fp16.onnx]");
  }

  @Test
  void weightsMayStandInAFileOfTheirOwn() throws IOException {
    WordEncoder whole = open(folder);
    ByteArrayOutputStream data = new ByteArrayOutputStream();
    for (TensorProto.Builder tensor : bert.getGraphBuilder().getInitializerBuilderList()) {
      if (tensor.hasRawData()) {
        tensor.addExternalDataBuilder().setKey("location").setValue("model.onnx.data");
        tensor.addExternalDataBuilder().setKey("offset").setValue("" + data.size());
        tensor.addExternalDataBuilder().setKey("length").setValue("" + tensor.getRawData().size());
        tensor.getRawData().writeTo(data);
        tensor.clearRawData().setDataLocation(TensorProto.DataLocation.EXTERNAL);
      }
    }
    save();
    Path weights = folder.resolve("model.onnx.data");
    assertRefused(weights, "no such file");
    byte[] bytes = data.toByteArray();
    Files.write(weights, Arrays.copyOf(bytes, 1000));
    assertRefused(weights, "cut short");
    Files.write(weights, bytes);
    WordEncoder split = open(folder);
    assertThat(split.encode(WORDS)).isEqualTo(whole.encode(WORDS));
    bytes[100]++;
    Files.write(weights, bytes);
    assertThat(open(folder).hash()).isNotEqualTo(split.hash());

    bert.getGraphBuilder().getInitializerBuilder(0).getExternalDataBuilder(0).setValue("../other");
    save();
    assertRefused(model, "outside its folder");
  }

  @Test
  void missingFilesAreNamed() throws IOException {
    Files.delete(tokenizer);
    assertRefused(folder, "no tokenizer.json");
    Files.delete(model);
    assertRefused(folder, "no model.onnx");
    Files.delete(folder);
    assertRefused(folder, "no such encoder folder");
  }

  @Test
  void damagedFilesAreNamed() throws IOException {
    Files.write(model, Arrays.copyOf(Files.readAllBytes(model), 50_000));
    assertRefused(model, "cut short");
    Files.writeString(model, "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 9\n");
    assertRefused(model, "git lfs pull");
    Files.writeString(model, "");
    assertRefused(model, "no transformer layers");
    save();
    Files.writeString(tokenizer, Files.readString(tokenizer).substring(0, 5000));
    assertRefused(tokenizer, "not a tokenizer");
    Files.write(tokenizer, new byte[] {-1, -2, 0});
    assertRefused(tokenizer, "UTF-8");
  }

  @Test
  void unsupportedModelsAreNamed() throws IOException {
    var graph = bert.getGraphBuilder();
    graph.getNodeBuilder(0).setInput(1, "pixels");
    graph.getInputBuilder(0).setName("pixels");
    save();
    assertRefused(model, "an input named pixels");
    graph.getNodeBuilder(0).setOpType("Conjure");
    save();
    assertRefused(model, "Conjure");
    var input = graph.getInputBuilder(0).setName("input_ids").getTypeBuilder();
    input.getTensorTypeBuilder().getShapeBuilder().getDimBuilder(1).setDimValue(128);
    save();
    assertRefused(model, "dynamic axes");
    graph.getInitializerBuilder(0).setDataType(TensorProto.DataType.FLOAT16_VALUE);
    save();
    assertRefused(model, "half precision");
  }

  @Test
  void anotherModelsTokenizerIsNoticed() throws IOException {
    Files.write(model, TinyBert.model(2000, false).build().toByteArray());
    assertThatThrownBy(() -> open(folder).encode(WORDS))
        .isInstanceOf(GraftException.class)
        .hasMessageContainingAll("legal-bert", "tokenizer.json has pieces that");
  }

  @Test
  void aModelGetsOnlyItsOwnEncoder() {
    WordEncoder own = Encoders.open(folder);
    assertThat(Encoders.open(folder.resolve("."), own.name(), own.hash())).isSameAs(own);
    assertThatThrownBy(() -> Encoders.open(folder, "bio-bert", "0123"))
        .hasMessageContainingAll("needs the encoder bio-bert", folder + " holds legal-bert");
    assertThatThrownBy(() -> Encoders.open(null, own.name(), own.hash()))
        .hasMessageContainingAll("needs the encoder legal-bert", "--encoder");
  }
}
