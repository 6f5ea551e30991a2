package dev.graft.format;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graft.text.Column;
import dev.graft.text.Proposition;
import dev.graft.text.Sentence;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** Sentences of awkward words come back from each format, and from a spreadsheet. */
class RoundTripTest {
  @Provide
  Arbitrary<Sentence> sentences() {
    return Arbitraries.strings()
        .withChars("a1_#\",;|=%\\é")
        .ofMinLength(1)
        .ofMaxLength(4)
        .array(String[].class)
        .ofMinSize(1)
        .ofMaxSize(5)
        .map(
            forms -> {
              int[] heads = new int[forms.length];
              Arrays.setAll(heads, i -> i);
              Proposition.Argument role = new Proposition.Argument(forms.length, "A" + forms[0]);
              return Sentence.of(forms)
                  .column(Column.LEMMA, forms)
                  .heads(heads)
                  .propositions(List.of(new Proposition(1, forms[0] + ".01", List.of(role))))
                  .comment("text", String.join(" ", forms))
                  .build();
            });
  }

  @Property(seed = "1", tries = 300)
  void throughAFormat(@ForAll("sentences") Sentence sentence) {
    for (Format format : List.of(Format.CONLLU, Format.CONLLU_ROLES, Format.UP1, Format.JSONL)) {
      assertSame(Samples.read(Corpus.toString(List.of(sentence), format), format), sentence);
    }
  }

  @Property(seed = "1", tries = 300)
  void throughASpreadsheet(@ForAll("sentences") Sentence sentence) {
    String saved =
        Corpus.toString(List.of(sentence), Format.CONLLU_ROLES)
            .lines()
            .map(line -> Arrays.stream(Arrays.copyOf(line.split("\t", -1), 12)))
            .map(cells -> cells.map(RoundTripTest::quoted).collect(Collectors.joining("\t")))
            .collect(Collectors.joining("\r\n"));
    assertSame(Samples.read(saved, Format.CONLLU), sentence);
  }

  private static String quoted(String cell) {
    if (cell == null) {
      return "";
    }
    return cell.matches(".*[,\"].*") ? '"' + cell.replace("\"", "\"\"") + '"' : cell;
  }

  private static void assertSame(List<Sentence> read, Sentence sentence) {
    assertThat(read).hasSize(1);
    assertThat(read.get(0).column(Column.FORM)).isEqualTo(sentence.column(Column.FORM));
    assertThat(read.get(0).column(Column.LEMMA)).isEqualTo(sentence.column(Column.LEMMA));
    assertThat(read.get(0).heads()).isEqualTo(sentence.heads());
    assertThat(read.get(0).propositions()).isEqualTo(sentence.propositions());
  }
}
