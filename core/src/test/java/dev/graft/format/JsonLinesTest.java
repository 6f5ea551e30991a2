package dev.graft.format;

import static dev.graft.format.Samples.ROLES;
import static dev.graft.format.Samples.TREES;
import static dev.graft.format.Samples.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.graft.error.DataException;
import dev.graft.text.MultiwordToken;
import dev.graft.text.Sentence;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonLinesTest {
  private static String json(String text) {
    return text.replace('`', '"');
  }

  @Test
  void holdsAllOfConllu() {
    String lines = Corpus.toString(read("in", TREES + ROLES), Format.JSONL);
    assertThat(lines).hasLineCount(5);
    assertThat(Corpus.toString(read("in", lines), Format.CONLLU_ROLES)).isEqualTo(TREES + ROLES);
  }

  @Test
  void argumentsHaveHeadSpanTextAndOffsets() {
    assertThat(Corpus.toString(read("in", ROLES), Format.JSONL))
        .contains(
            json("{`role`:`ARG0`,`head`:2,`span`:[1,2],`text`:`The court`,`start`:0,`end`:9}"));
  }

  @Test
  void sourceOffsetsCountCodePointsAndSurvive() {
    Sentence sentence =
        Sentence.of("😀", "do", "n't", "di", "la")
            .multiwordTokens(
                List.of(
                    new MultiwordToken(2, 3, "don't", "_"), new MultiwordToken(4, 5, "della", "_")))
            .offsets(new long[] {100, 103, 103, 109, 109}, new long[] {101, 108, 108, 114, 114})
            .build();
    String line = Corpus.toString(List.of(sentence), Format.JSONL);
    assertThat(line)
        .contains(json("`😀`,`start`:100,`end`:101"))
        .contains(json("`n't`,`start`:105,`end`:108"))
        .contains(json("`la`,`start`:109,`end`:114"));
    assertThat(Corpus.toString(read("in", line), Format.JSONL)).isEqualTo(line);
  }

  @Test
  void formsAreEnough() {
    String line =
        json("{`id`:7,`text`:`Hi!`,`words`:[{`form`:`Hi`,`head`:0.0,`upos`:null},{`form`:`!`}]}");
    Sentence sentence = read("in", line).get(0);
    assertThat(sentence.comments()).containsExactly("# sent_id = 7", "# text = Hi!");
    assertThat(sentence.heads()).containsExactly(0, Sentence.NO_HEAD);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{`text`:`Hi`,`words`:[]} | no list of words",
        "{`words`:[{`form`:`a`} | ends too early",
        "[1] | one whole JSON object",
        "{`words`:[{`form`:`a`}]} {} | one whole JSON object",
        "{`words`:[{`form`:`a`,`form`:`b`}]} | not valid JSON",
        "{`words`:[{`form`:`a\\tb`}]} | item 1 of words: form has a tab",
        "{`words`:[{`form`:`a`}],`comments`:[`x\\n1`]} | line break",
        "{`words`:[{`form`:`a`,`tag`:`N`}]} | unknown key 'tag'",
        "{`words`:[{`form`:`a`,`id`:0}]} | expected 1",
        "{`words`:[{`form`:`a`}],`propositions`:[{`predicate`:2}]} | from 1 to 1"
      })
  void refusesWithLineAndCause(String line, String cause) {
    assertThatThrownBy(() -> read("\n" + json(line), Format.JSONL))
        .isInstanceOf(DataException.class)
        .hasMessageStartingWith("in:2: ")
        .hasMessageContaining(cause);
  }
}
