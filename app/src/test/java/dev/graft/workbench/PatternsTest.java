package dev.graft.workbench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.graft.format.Corpus;
import dev.graft.format.Format;
import dev.graft.text.Column;
import java.net.URLEncoder;
import java.util.List;
import org.junit.jupiter.api.Test;

class PatternsTest extends RunningWorkbench {
  @Test
  void seenSentencesAreFoundByAPattern() {
    start(50, 0, Fixtures.tokens("Mix well ."));
    client.post("import?name=a.conllu", Corpus.toString(Fixtures.GOLD, Format.CONLLU));
    long modified =
        Fixtures.GOLD.stream()
            .filter(s -> List.of(s.column(Column.DEPREL)).contains("amod"))
            .count();
    String query = URLEncoder.encode("pattern { N -[amod]-> A }", UTF_8);
    assertThat(client.get("sentences?q=" + query).get("total").asLong())
        .isPositive()
        .isEqualTo(modified);
  }

  @Test
  void aFocusSelectsItsMatchesAndEndsWhenNoneIsLeft() {
    start(
        50,
        0,
        Fixtures.tokens(
            "Mix the two samples well .\nSpin the tubes for a minute .\nWash the plate twice ."));
    client.settle();
    assertThat(client.send("focus?pattern=pattern", "").body()).contains("column 8");
    client.post("focus?pattern=" + URLEncoder.encode("pattern { X [form=plate] }", UTF_8), "");
    client.settle();
    assertThat(bench.sentences.rows("state = 'queued'"))
        .map(row -> row.text())
        .containsExactly("Wash the plate twice .");
    client.post("focus?pattern=" + URLEncoder.encode("pattern { X [form=absent] }", UTF_8), "");
    client.settle();
    assertThat(client.get("focus").get("pattern").asText()).isEmpty();
    assertThat(bench.sentences.count("state = 'queued'")).isEqualTo(3);
  }
}
