package dev.graft;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graft.format.Corpus;
import dev.graft.format.Format;
import dev.graft.format.Input;
import dev.graft.job.Adapting;
import dev.graft.learn.Progress;
import dev.graft.pipeline.Batches;
import dev.graft.pipeline.Model;
import dev.graft.pipeline.Pipeline;
import dev.graft.pipeline.StageKind;
import dev.graft.stage.Request;
import dev.graft.stage.Training;
import dev.graft.text.Sentence;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Models that earlier versions wrote still give their results. If this fails, the change breaks
 * users' models: see CONTRIBUTING.md, and do not make the fixtures anew.
 */
class StoredModelsTest {
  private static final Pattern DECIMAL = Pattern.compile("-?\\d+\\.\\d+");

  /** Far more than the rounding of other CPUs and kernels, and less than one lost feature does. */
  private static final double TOLERANCE = 0.005;

  @ParameterizedTest
  @MethodSource("dev.graft.StoredModels#files")
  void givesItsStoredOutput(Path file) throws IOException {
    Path stored = Path.of(file.toString().replace(StoredModels.ENDING, ".conllu"));
    String[] expected = Files.readString(stored).split("\n\n", -1);
    String[] actual =
        Corpus.toString(annotate(Model.load(file), file), Format.CONLLU_ROLES).split("\n\n", -1);
    assertThat(actual).hasSameSizeAs(expected);
    // Rounding may turn a near tie the other way, and with it the rest of that sentence.
    assertThat(
            IntStream.range(0, actual.length)
                .filter(i -> !agree(actual[i], expected[i]))
                .mapToObj(i -> actual[i]))
        .hasSizeLessThanOrEqualTo(1);
  }

  @ParameterizedTest
  @MethodSource("dev.graft.StoredModels#files")
  void opensWholeAndAdapts(Path file) throws IOException {
    Model model = StoredModels.ready(Model.load(file));
    for (int domain = 0; domain < model.domains(); domain++) {
      for (StageKind kind : StageKind.values()) {
        assertThat(model.domain(domain).stage(kind).describe()).isNotEmpty();
      }
    }
    List<Sentence> data = Corpus.read(Path.of("../examples/protocols/test.conllu")).subList(17, 20);
    Model adapted = new Adapting(model, data, Training.DEFAULT).run();
    Model saved = Model.read("adapted", new ByteArrayInputStream(adapted.toBytes()));
    assertThat(saved.ancestry())
        .startsWith(model.ancestry().get(0))
        .hasSize(model.ancestry().size() + 1);
    assertThat(Corpus.toString(annotate(saved, file), Format.CONLLU))
        .isEqualTo(Corpus.toString(annotate(adapted, file), Format.CONLLU));
  }

  @ParameterizedTest
  @MethodSource("dev.graft.StoredModels#files")
  void keepsItsHashAndKnowsItsRecipe(Path file) throws IOException {
    Model model = Model.load(file);
    try (InputStream in = Input.of(file).bytes()) {
      assertThat(model.toBytes()).isEqualTo(in.readAllBytes());
    }
    String name = file.getFileName().toString().replace(StoredModels.ENDING, "");
    assertThat(model.recipe().profile().toString())
        .isEqualTo(
            name.matches("accurate|desr")
                ? name
                : name.matches("encoder|joint") ? "encoder" : "fast");
  }

  private static List<Sentence> annotate(Model model, Path file) {
    Pipeline pipeline =
        new Pipeline(StoredModels.ready(model), model.stages(), new Request(false, false, true), 1);
    List<Sentence> annotated = new ArrayList<>();
    try (Batches input =
        new Batches(List.of(Input.of(file.resolveSibling("input.txt"))), Progress.NONE)) {
      pipeline.stream(input, pipeline::annotateBatch, annotated::addAll);
    }
    return annotated;
  }

  /** Whether two sentences are the same but for the last digits of their probabilities. */
  private static boolean agree(String first, String second) {
    double[] own = decimals(first);
    double[] other = decimals(second);
    return List.of(DECIMAL.split(first, -1)).equals(List.of(DECIMAL.split(second, -1)))
        && IntStream.range(0, own.length).allMatch(i -> Math.abs(own[i] - other[i]) <= TOLERANCE);
  }

  private static double[] decimals(String text) {
    return DECIMAL
        .matcher(text)
        .results()
        .mapToDouble(m -> Double.parseDouble(m.group()))
        .toArray();
  }
}
