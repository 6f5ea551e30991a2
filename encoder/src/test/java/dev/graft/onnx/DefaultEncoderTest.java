package dev.graft.onnx;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import ai.djl.huggingface.tokenizers.jni.TokenizersLibrary;
import ai.onnx.proto.OnnxMl.ModelProto;
import dev.graft.encode.Encoders;
import dev.graft.encode.WordEncoder;
import dev.graft.text.WordVectors;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DefaultEncoderTest {
  private static final WordEncoder ENCODER = Encoders.open(null);
  private static final int WIDTH = 384;
  private static final List<String> WORDS =
      List.of("The Appellant 's café was unconstitutionally seized in 東京 , wasn't it ?".split(" "));

  /** The layers' outputs, by the names that the original gives them. */
  private static final List<String> LAYERS =
      List.of(
          "/encoder/layer.1/attention/output/LayerNorm/Add_1_output_0",
          "/encoder/layer.2/output/LayerNorm/Add_1_output_0");

  private static float[] vector(WordVectors vectors, int word) {
    float[] vector = new float[vectors.width()];
    vectors.copyTo(word, vector, 0);
    return vector;
  }

  private static double cosine(float[] a, float[] b) {
    return Originals.cosine(a, 0, b, 0, a.length);
  }

  @Test
  void piecesAndVectorsAreTheOriginals() throws Exception {
    TokenizersLibrary library = TokenizersLibrary.LIB;
    String json = Files.readString(Originals.MINI_LM.tokenizer());
    long tokenizer = library.createTokenizerFromString(json);
    library.disablePadding(tokenizer);
    long sentence = library.encodeList(tokenizer, WORDS.toArray(String[]::new), true);
    long[] ids = library.getTokenIds(sentence);
    long[] words = library.getWordIds(sentence);
    SubwordTokenizer pieces = new SubwordTokenizer(json);
    assertThat(WORDS.stream().map(pieces::of).flatMapToLong(Arrays::stream).toArray())
        .isEqualTo(Arrays.copyOfRange(ids, 1, ids.length - 1));

    WordVectors vectors = ENCODER.encode(WORDS);
    assertThat(vectors.width()).isEqualTo(LAYERS.size() * WIDTH);
    var original = ModelProto.parseFrom(Files.readAllBytes(Originals.MINI_LM.model())).toBuilder();
    for (int layer = 0; layer < LAYERS.size(); layer++) {
      original.getGraphBuilder().getOutputBuilder(0).setName(LAYERS.get(layer));
      float[] output = new Transformer(original.build().toByteArray()).run(ids);
      float[] sums = new float[WORDS.size() * WIDTH];
      for (int i = WIDTH; i < output.length - WIDTH; i++) {
        sums[(int) words[i / WIDTH] * WIDTH + i % WIDTH] += output[i];
      }
      for (int word = 0; word < WORDS.size(); word++) {
        assertThat(
                Originals.cosine(vector(vectors, word), layer * WIDTH, sums, word * WIDTH, WIDTH))
            .isGreaterThan(0.98);
      }
    }
  }

  @Test
  void itsHashIsTheOneThatModelsName() {
    assertThat(ENCODER.hash())
        .isEqualTo("dbd8834c225625ad3360ed8888f30c87528b0b28dbb796112d2b7d0286f06c0d");
  }

  @Test
  void aLongSentenceGivesEachWordItsOwnContext() {
    List<String> words = new ArrayList<>();
    for (int i = 0; i < 40; i++) {
      words.addAll(WORDS.subList(0, 4 + i % 9));
    }
    WordVectors vectors = ENCODER.encode(words);
    WordVectors alone = ENCODER.encode(WORDS);
    assertThat(vectors.size()).isEqualTo(words.size());
    for (int word = 0; word < words.size(); word++) {
      float[] vector = vector(vectors, word);
      double[] cosines =
          IntStream.range(0, WORDS.size())
              .mapToDouble(other -> cosine(vector, vector(alone, other)))
              .toArray();
      assertThat(cosines[WORDS.indexOf(words.get(word))])
          .isEqualTo(Arrays.stream(cosines).max().orElseThrow());
    }
    // The first window does not see the end.
    words.set(words.size() - 1, "zebra");
    assertThat(vector(ENCODER.encode(words), 0)).isEqualTo(vector(vectors, 0));
  }

  @Test
  void everyOddWordHasAVector() {
    List<String> odd =
        List.of("", " ", "\u200b", "\0", "\ud800", "😀", "New York", "[SEP]", "-".repeat(500));
    List<String> words = new ArrayList<>(odd);
    words.add("😀x".repeat(500_000));
    words.addAll(Collections.nCopies(20, "a.b.c.d.e.f.g"));
    WordVectors vectors = ENCODER.encode(words);
    for (int word = 0; word < words.size(); word++) {
      assertThat(cosine(vector(vectors, word), vector(vectors, word))).isBetween(0.999, 1.001);
    }
    assertThat(ENCODER.encode(List.of()).size()).isZero();
  }

  @Test
  void threadsGetTheSameVectors() {
    List<List<String>> sentences =
        IntStream.range(0, 60).mapToObj(i -> WORDS.subList(i % 5, 6 + i % 7)).toList();
    assertThat(sentences.parallelStream().map(ENCODER::encode).toList())
        .isEqualTo(sentences.stream().map(ENCODER::encode).toList());
  }

  @Test
  void noTelemetryIsShipped() throws Exception {
    assertThatThrownBy(() -> Class.forName("ai.djl.util.Ec2Utils"))
        .isInstanceOf(ClassNotFoundException.class);
    try (var privacy = getClass().getResourceAsStream("/Privacy.md")) {
      assertThat(new String(privacy.readAllBytes(), UTF_8))
          .contains("telemetry is only implemented for Windows");
    }
  }
}
