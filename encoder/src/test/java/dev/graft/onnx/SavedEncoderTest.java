package dev.graft.onnx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import ai.onnx.proto.OnnxMl.ModelProto;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.graft.encode.Encoders;
import dev.graft.encode.WordEncoder;
import dev.graft.error.GraftException;
import dev.graft.text.WordVectors;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Encoders as Transformers saves them. The tiny ones come from {@code reference.py}. */
class SavedEncoderTest {
  private static final List<String> WORDS =
      List.of("the court denied a motion the clerk filed".split(" "));

  @TempDir Path folder;

  private void copy(String family) throws IOException {
    PathUtils.copyDirectory(Path.of("src/test/resources/dev/graft/onnx", family), folder);
  }

  private WordEncoder open() {
    return new OnnxProvider().open(folder);
  }

  private void edit(String file, String old, String changed) throws IOException {
    String text = Files.readString(folder.resolve(file), StandardCharsets.ISO_8859_1);
    assertThat(text).contains(old);
    Files.writeString(
        folder.resolve(file), text.replace(old, changed), StandardCharsets.ISO_8859_1);
  }

  private void assertRefused(String file, String cause) {
    assertThatThrownBy(this::open)
        .isInstanceOf(GraftException.class)
        .hasMessageStartingWith(folder.resolve(file) + ": ")
        .hasMessageContaining(cause);
  }

  private static double cosine(
      WordVectors vectors, int word, int from, float[] other, int at, int length) {
    float[] own = new float[vectors.width()];
    vectors.copyTo(word, own, 0);
    return Originals.cosine(own, from, other, at, length);
  }

  @ParameterizedTest
  @ValueSource(strings = {"bert", "roberta", "xlm-roberta"})
  void theVectorsAreThoseOfTransformers(String family) throws IOException {
    copy(family);
    assertVectors(open(), "means.json");
    assertVectors(open().earlier().orElseThrow(), "vectors.json");
    assertThat(open().encode(Arrays.asList("a ".repeat(400).split(" "))).size()).isEqualTo(400);
  }

  private void assertVectors(WordEncoder encoder, String file) throws IOException {
    float[][] expected =
        new ObjectMapper().readValue(folder.resolve(file).toFile(), float[][].class);
    WordVectors vectors = encoder.encode(WORDS);
    assertThat(vectors.width()).isEqualTo(expected[0].length);
    for (int word = 0; word < WORDS.size(); word++) {
      assertThat(cosine(vectors, word, 0, expected[word], 0, vectors.width())).isGreaterThan(0.998);
    }
  }

  @Test
  void theHashFollowsOnlyWhatChangesTheVectors() throws IOException {
    copy("bert");
    String hash = open().hash();
    assertThat(hash).isEqualTo("c86553cf1cb05ee58edf980effb1ce30c06a7f40cc63036dc3b03e2618627718");
    String stored = "7a8ab906eb4fd617dfc3a145c8b312da95733dbf8d53823d093ab0d68250af23";
    assertThat(Encoders.open(folder, "bert", stored).hash()).isEqualTo(stored);
    edit("config.json", "{", "\u00ef\u00bb\u00bf{\"note\": 1,");
    edit("config.json", "\n", "\r\n");
    assertThat(open().hash()).isEqualTo(hash);
    edit("config.json", "gelu_new", "gelu");
    assertThat(open().hash()).isNotEqualTo(hash);
  }

  @Test
  void aKeptGraphIsUsedUntilItOrItsFilesChange(@TempDir Path kept) throws IOException {
    copy("bert");
    EncoderFiles files = EncoderFiles.in(folder);
    Prepared built = new PreparedCache(kept, Layers.MEANS).get(files);
    Path entry = FileUtils.listFiles(kept.toFile(), null, false).iterator().next().toPath();
    Files.setLastModifiedTime(entry, FileTime.fromMillis(0));
    assertThat(new PreparedCache(kept, Layers.MEANS).get(files))
        .usingRecursiveComparison()
        .isEqualTo(built);
    assertThat(Files.getLastModifiedTime(entry).toMillis()).isZero();

    Files.write(entry, new byte[1], StandardOpenOption.APPEND);
    assertThat(new PreparedCache(kept, Layers.MEANS).get(files).graph()).isEqualTo(built.graph());
    edit("config.json", "gelu_new", "gelu");
    assertThat(new PreparedCache(kept, Layers.MEANS).get(files).hash()).isNotEqualTo(built.hash());
  }

  @Test
  void faultsAreNamed() throws IOException {
    copy("roberta");
    edit("model.safetensors", "layer.1.output.dense.bias", "layer.1.output.dense.bios");
    assertRefused("model.safetensors", "layer.1.output.dense.bias is missing");
    edit("config.json", "\"hidden_size\": 16", "\"hidden_size\": 1000000000");
    assertRefused("model.safetensors", "the shape that config.json gives");
    Files.writeString(folder.resolve("model.safetensors"), "version https://git-lfs.github.com");
    assertRefused("model.safetensors", "git lfs pull");
    edit("config.json", "\"roberta\"", "\"deberta\"");
    assertRefused("config.json", "export it to ONNX");
    Files.delete(folder.resolve("config.json"));
    assertRefused("config.json", "no such file");
  }

  @Test
  void damagedWeightsAreReadOrRefused() throws IOException {
    copy("bert");
    Path file = folder.resolve("model.safetensors");
    byte[] whole = Files.readAllBytes(file);
    Random random = new Random(1);
    int refused = 0;
    for (int run = 0; run < 200; run++) {
      byte[] bytes =
          Arrays.copyOf(whole, run % 4 == 0 ? 1 + random.nextInt(whole.length) : whole.length);
      bytes[random.nextInt(Math.min(bytes.length, 5000))] = (byte) ('0' + random.nextInt(10));
      Files.write(file, bytes);
      try {
        Prepared.from(EncoderFiles.in(folder));
      } catch (GraftException e) {
        refused++;
      }
    }
    assertThat(refused).isBetween(50, 199);
  }

  @Test
  void aModelFileNeverLeadsToADownload() {
    assertThatThrownBy(() -> Encoders.open(null, "graft-tests/absent", "0123"))
        .hasMessageEndingWith("run: graft download graft-tests/absent");
    assertThatThrownBy(() -> Encoders.open(null, "../x; rm", "0123"))
        .hasMessageContaining("name its folder");
    assertThat(Encoders.hubName(Path.of("src/absent"))).isEmpty();
    assertThat(Encoders.hubName(Path.of("absent"))).isEmpty();
  }

  @Test
  @EnabledIfEnvironmentVariable(named = "CI", matches = ".+", disabledReason = "it downloads 90 MB")
  void aDownloadedEncoderAgreesWithItsOnnxExport() throws Exception {
    String name = "sentence-transformers/all-MiniLM-L6-v2";
    WordEncoder encoder = Encoders.open(Path.of(name));
    assertThat(Encoders.open(null, name, encoder.hash())).isSameAs(encoder);

    SubwordTokenizer pieces = new SubwordTokenizer(Files.readString(Originals.MINI_LM.tokenizer()));
    long[] ids = new long[WORDS.size() + 2];
    Arrays.setAll(
        ids,
        i ->
            i == 0
                ? pieces.opening()[0]
                : i > WORDS.size() ? pieces.closing()[0] : pieces.of(WORDS.get(i - 1))[0]);
    var export = ModelProto.parseFrom(Files.readAllBytes(Originals.MINI_LM.model())).toBuilder();
    export
        .getGraphBuilder()
        .getOutputBuilder(0)
        .setName("/encoder/layer.3/output/LayerNorm/Add_1_output_0");
    float[] expected = new Transformer(export.build().toByteArray()).run(ids);
    WordVectors vectors = encoder.earlier().orElseThrow().encode(WORDS);
    int width = vectors.width() / 2;
    for (int word = 0; word < WORDS.size(); word++) {
      assertThat(cosine(vectors, word, width, expected, (word + 1) * width, width))
          .isGreaterThan(0.97);
    }
  }
}
