package dev.graft.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graft.Toy;
import dev.graft.ToyEncoder;
import dev.graft.job.Adapting;
import dev.graft.stage.Dataset;
import dev.graft.stage.Method;
import dev.graft.stage.Profile;
import dev.graft.stage.Recipe;
import dev.graft.stage.Request;
import dev.graft.stage.Training;
import dev.graft.text.Column;
import dev.graft.text.Sentence;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class EncoderHandleTest {
  private static final Set<StageKind> STAGES = Set.of(StageKind.TAG, StageKind.PARSE);
  private static final ToyEncoder ENCODER = new ToyEncoder();
  private static final List<Sentence> TEST = Toy.treebank(20, 2, "obj");
  private static final Model MODEL =
      PipelineTrainer.fit(
          Model.empty(Recipe.of(Profile.ENCODER), ENCODER),
          Method.TARGET_ONLY,
          new Dataset(Toy.treebank(100, 1, "obj"), List.of(), List.of()),
          STAGES,
          Training.DEFAULT);

  @Test
  void theStagesShareOnePassAndLeaveNoVectorsBehind() {
    int before = ENCODER.passes.get();
    assertThat(annotate(MODEL, TEST)).allMatch(sentence -> sentence.vectors() == null);
    assertThat(ENCODER.passes.get() - before).isEqualTo(TEST.size());
  }

  @Test
  void wordsThatOnlyTheEncoderKnowsAreTaggedAndAttached() {
    List<Sentence> garbled =
        TEST.stream()
            .map(
                sentence ->
                    Sentence.of(
                            Arrays.stream(sentence.column(Column.FORM))
                                .map(form -> (form + " ").substring(0, 2) + "zzz")
                                .toArray(String[]::new))
                        .build())
            .toList();
    List<Sentence> annotated = annotate(MODEL, garbled);
    for (int s = 0; s < TEST.size(); s++) {
      assertThat(annotated.get(s).column(Column.UPOS)).isEqualTo(TEST.get(s).column(Column.UPOS));
      assertThat(annotated.get(s).head(2)).isEqualTo(3);
    }
  }

  @Test
  void anAdaptedAndSavedModelStillNamesItsEncoder() throws IOException {
    Dataset target = new Dataset(Toy.treebank(10, 3, "obj"), List.of(), List.of());
    Model adapted = new Adapting(MODEL, Method.PRIOR, target, STAGES, Training.DEFAULT).run();
    Model loaded = Model.read("m", new ByteArrayInputStream(adapted.toBytes()));
    assertThat(loaded.encoder().hash()).isEqualTo(ENCODER.hash());
    assertThat(loaded.toBytes()).isEqualTo(adapted.toBytes());
    assertThat(annotate(loaded.mapEncoder(named -> EncoderHandle.of(ENCODER)), TEST))
        .map(Sentence::heads)
        .containsExactlyElementsOf(TEST.stream().map(Sentence::heads).toList());
  }

  private static List<Sentence> annotate(Model model, List<Sentence> sentences) {
    return new Pipeline(model, STAGES, Request.DEFAULT, 1).annotate(sentences);
  }
}
