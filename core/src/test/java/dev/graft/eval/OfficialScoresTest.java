package dev.graft.eval;

import static dev.graft.format.Samples.shared;
import static org.assertj.core.api.Assertions.assertThat;

import dev.graft.format.Corpus;
import dev.graft.text.Sentence;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every figure that the official scorers printed for the public files, to the last digit. */
class OfficialScoresTest {
  private static List<String> figures(String text, String pattern) {
    return Pattern.compile(pattern, Pattern.MULTILINE)
        .matcher(text)
        .results()
        .map(m -> m.group(1))
        .toList();
  }

  private static void add(List<String> figures, double... scores) {
    for (double score : scores) {
      if (!Double.isNaN(score)) {
        figures.add(Score.rounded(score).toString());
      }
    }
  }

  @Test
  void conll2018() throws IOException {
    Evaluation evaluation =
        Evaluation.of(
            Corpus.read(shared("conllu-cases/eval/cs_pud-gold.conllu")),
            Corpus.read(shared("conllu-cases/eval/cs_pud-udpipe-pdtc-ud-2.17-251125.conllu")));
    List<String> found = new ArrayList<>();
    for (Score score : evaluation.syntacticScores()) {
      add(found, score.precision(), score.recall(), score.f1(), score.alignedAccuracy());
    }
    String official = Files.readString(shared("conllu-cases/eval/eval.txt"));
    // The rows for enhanced graphs were added after 2018.
    String rows = official.substring(0, official.indexOf("ELAS"));
    assertThat(found).isEqualTo(figures(rows, "(\\d+\\.\\d\\d)"));
  }

  @ParameterizedTest
  @CsvSource({"conllx, CONLL_X", "conll08, CONLL_2008", "conll09, CONLL_2009"})
  void earlierSharedTasks(String extension, Scorer scorer) throws IOException {
    List<Sentence> gold = Corpus.read(shared("formats/gold." + extension));
    List<Sentence> system = Corpus.read(shared("formats/system." + extension));
    Evaluation evaluation = Evaluation.of(gold.iterator(), system.iterator(), scorer);
    List<String> found = new ArrayList<>();
    evaluation.syntacticScores().forEach(score -> add(found, score.f1()));
    if (scorer == Scorer.CONLL_X) {
      found.remove(3);
    } else {
      List<Score> roles = evaluation.semanticScores();
      List<Score> both = evaluation.overallScores();
      for (Score score :
          List.of(
              roles.get(0),
              roles.get(1),
              roles.get(6),
              roles.get(7),
              both.get(0),
              both.get(1),
              both.get(4),
              both.get(2),
              both.get(3))) {
        if (!score.name().equals("Exact match")) {
          add(found, score.precision(), score.recall());
        }
        add(found, score.f1());
      }
    }
    String official = Files.readString(shared("formats/scores." + extension + ".txt"));
    assertThat(found).isEqualTo(figures(official, "(\\d+\\.\\d\\d) %?$"));
    assertThat(AttachmentScores.of(gold, system, scorer).las())
        .isEqualTo(evaluation.f1(Measure.LAS));
    assertThat(SemanticScores.of(gold, system, scorer)).isEqualTo(evaluation.semantic());
  }
}
