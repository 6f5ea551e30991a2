package dev.graft.pipeline;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.graft.format.Corpus;
import dev.graft.format.Input;
import dev.graft.job.Learning;
import dev.graft.learn.Settings;
import dev.graft.stage.Profile;
import dev.graft.stage.Recipe;
import dev.graft.stage.Training;
import dev.graft.text.Sentence;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What SECURITY.md says that a model file does not hold. */
class PrivacyTest {
  private static final String SENTENCE =
      """
      # sent_id = %2$s
      1 Quillfeather Quillfeather PROPN NNP _ 2 nsubj _ _ _ ARG0
      2 owns own VERB VBZ _ 0 root _ _ own.01 V
      3-4 %1$s's _ _ _ _ _ _ _ _ _ _
      3 %1$s %1$s NUM CD _ 5 nmod:poss _ Note=%2$s _ _
      4 's 's PART POS _ 3 case _ _ _ _
      5 AB%1$s AB%1$s PROPN NNP _ 2 obj _ _ _ ARG1

      1-2 Ashgrove's _ _ _ _ _ _ _ _
      1 Ashgrove Ashgrove PROPN NNP _ 0 root _ _
      2 's 's PART POS _ 1 case _ _

      """;

  @ParameterizedTest
  @EnumSource(names = {"FAST", "ACCURATE", "DESR"})
  void numbersCommentsAndFileNamesLeaveNoTraceButInTheDatasHash(Profile profile) {
    String first = train(profile, "4719304", "secret");
    assertThat(first).doesNotContain("secret", "uillfeather", "shgrove", "4719304");
    assertThat(first.equals(train(profile, "9026815", "hidden"))).isTrue();
  }

  private static String train(Profile profile, String number, String name) {
    String file =
        SENTENCE.formatted(number, name).repeat(2).replaceAll("(?m)(?<!^#.{0,20}) ", "\t");
    List<Sentence> data = Corpus.read(Input.of("/" + name + "/" + name + ".conllu", file));
    Training training =
        Training.DEFAULT
            .with(Recipe.of(profile))
            .with(new Settings(Map.of("parse.epochs", 2.0, "parse.width", 0.2)));
    byte[] model = Learning.train(data, List.of(), Set.of(), training).toBytes();
    // The header has the checksums.
    return new String(model, ISO_8859_1).substring(24).replaceAll("SHA-256 \\p{XDigit}{64}", "");
  }
}
