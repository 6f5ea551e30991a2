package dev.graft.eval;

import static dev.graft.format.Samples.ROLES;
import static dev.graft.format.Samples.read;
import static dev.graft.format.Samples.tabs;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.graft.text.MultiwordToken;
import dev.graft.text.Sentence;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EvaluationTest {
  /** Sentences parted by " / "; a multiword token is written della=di=la. */
  private static List<Sentence> text(String text) {
    List<Sentence> sentences = new ArrayList<>();
    for (String sentence : text.split(" / ", -1)) {
      List<String> forms = new ArrayList<>();
      List<MultiwordToken> tokens = new ArrayList<>();
      for (String token : sentence.split(" ", -1)) {
        List<String> parts = List.of(token.split("=", -1));
        int first = forms.size() + 1;
        forms.addAll(parts.size() == 1 ? parts : parts.subList(1, parts.size()));
        if (parts.size() > 1) {
          tokens.add(new MultiwordToken(first, forms.size(), parts.get(0), "_"));
        }
      }
      sentences.add(Sentence.of(forms.toArray(new String[0])).multiwordTokens(tokens).build());
    }
    return sentences;
  }

  private static Evaluation score(String gold, String system, Scorer scorer) {
    return Evaluation.of(read("gold", gold).iterator(), read("system", system).iterator(), scorer);
  }

  private static Evaluation score(String gold, String system) {
    return score(gold, system, Scorer.CONLL_2018);
  }

  @ParameterizedTest
  @CsvSource({
    "to day / is fine, today is / fine, 2, 2, 0",
    "a / b / c d, a / b c / d, 4, 4, 1",
    "della=di=la casa, della casa, 2, 1, 1",
    "della=di=la casa, della=DI=lo casa, 2, 2, 1",
    "gonna=gon=na go, gon na go, 1, 3, 1",
    "wxy=p=q=r z, w xyz=q=r=z, 0, 3, 1",
    "della=di=la casa, di la casa, 3, 3, 1"
  })
  void alignsDifferentDivisions(String gold, String system, int tokens, int words, int sentences) {
    Evaluation evaluation = Evaluation.of(text(gold), text(system));
    assertThat(evaluation.counts(Measure.TOKENS).correct()).isEqualTo(tokens);
    assertThat(evaluation.counts(Measure.WORDS).correct()).isEqualTo(words);
    assertThat(evaluation.counts(Measure.SENTENCES).correct()).isEqualTo(sentences);
  }

  @Test
  void eachScorerHasItsOwnRulesForArcs() {
    String system = ROLES.replace("compound:prt", "compound").replace("3\tpunct", "2\tpunct");
    assertThat(score(ROLES, system).counts(Measure.LAS)).isEqualTo(new Counts(7, 8, 8));
    assertThat(score(ROLES, system, Scorer.CONLL_X).counts(Measure.LAS))
        .isEqualTo(new Counts(6, 7, 7));
    assertThat(score(ROLES, system, Scorer.CONLL_2009).counts(Measure.LAS))
        .isEqualTo(new Counts(6, 8, 8));
    assertThat(score(ROLES, system).byRelation()).containsEntry("punct", new Counts(0, 1, 1));
  }

  @Test
  void unknownGoldIsLeftOutAndABadSystemHeadIsWrong() {
    String partial = ROLES.replace("2\tdet", "_\t_").replace("3\tnsubj", "3\t_");
    assertThat(score(partial, ROLES).counts(Measure.LAS)).isEqualTo(new Counts(7, 7, 7));
    assertThat(AttachmentScores.of(read("g", partial), read("s", ROLES)).las()).isEqualTo(100);
    String broken = ROLES.replace("0\troot", "9\troot");
    assertThat(score(ROLES, broken).counts(Measure.UAS)).isEqualTo(new Counts(5, 8, 8));
    assertThatThrownBy(() -> score(broken, ROLES)).hasMessageStartingWith("gold:5: HEAD 9");
  }

  @Test
  void rolesAreComparedWhateverTheirSpelling() {
    String system =
        ROLES
            .replace("ARG0", "A0")
            .replace("ARG1", "A2")
            .replace("C-V", "_")
            .replace("try.01", "attempt.1")
            .replace("give_up.07", "give_up.01")
            .replace("VB\t_\t0\troot\t_\t_", "VB\t_\t0\troot\t_\t_\tgo.01\tV");
    Evaluation evaluation = score(ROLES, system);
    assertThat(evaluation.semantic().arguments()).isEqualTo(new Counts(2, 3, 3));
    assertThat(evaluation.semantic().senses()).isEqualTo(new Counts(1, 2, 2));
    assertThat(evaluation.semantic().unlabelled()).isEqualTo(new Counts(5, 5, 5));
    assertThat(evaluation.byRole()).containsEntry("ARG2", new Counts(0, 1, 0));
    assertThat(score(ROLES, system, Scorer.CONLL_2008).semantic().senses().correct()).isZero();
  }

  @Test
  void rolesAreScoredAcrossDifferentSentences() {
    String gold =
        tabs(
            "1 Hi _ _ _ _ 0 root _ _ _\n\n1 we _ _ _ _ 2 x _ _ _ A0\n2 go _ _ _ _ 0 root _ _ go.01 V");
    String system =
        tabs(
            "1 Hi _ _ _ _ 3 x _ _ _ A1\n2 we _ _ _ _ 3 x _ _ _ A0\n3 go _ _ _ _ 0 root _ _ go.01 V");
    assertThat(score(gold, system).semantic().labelled()).isEqualTo(new Counts(2, 3, 2));
  }

  @Test
  void namesTheFirstDifference() {
    for (Scorer scorer : Scorer.values()) {
      assertThatThrownBy(() -> score(ROLES, "\n" + ROLES.replace("gave", "gives"), scorer))
          .hasMessageStartingWith("system:6: the files first differ here: the system has 'gives up")
          .hasMessageContaining("gold:5 has 'gave up");
    }
    String shorter = ROLES.substring(0, ROLES.indexOf("# propbank"));
    assertThatThrownBy(() -> score(ROLES, shorter))
        .hasMessageStartingWith("gold:17: the files first differ here: the system file ends");
    assertThatThrownBy(() -> score(shorter, ROLES)).hasMessageContaining("the gold file ends");
  }

  @Test
  void roundsTiesAsTheOfficialScorersDo() {
    assertThat(Score.rounded(new Counts(1, 32, 32).f1())).hasToString("3.12");
  }
}
