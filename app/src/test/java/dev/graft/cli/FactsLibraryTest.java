package dev.graft.cli;

import static dev.graft.cli.ExtractAndSearchTest.PASSIVE;
import static dev.graft.cli.ExtractAndSearchTest.TEXT;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.graft.Data;
import dev.graft.ExtractOptions;
import dev.graft.Graft;
import dev.graft.SearchPattern;
import java.io.ByteArrayOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FactsLibraryTest {
  private static final Graft ENGLISH = Graft.english();

  @Test
  void extractsWhatTheCommandDoes(@TempDir Path folder) throws Exception {
    Path file = Files.writeString(folder.resolve("text.txt"), TEXT);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ENGLISH.extract(Data.text(TEXT), new ExtractOptions().modals("shall").threads(2), out, "csv");
    assertThat(out.toString(UTF_8))
        .hasLineCount(3)
        .isEqualTo(Run.of("extract", file, "--modal", "shall").succeeded());
    assertThat(ENGLISH.extract("We shall not pay the fee on Friday."))
        .map(fact -> List.of(fact.get("ARG0"), fact.negated(), fact.get("time")))
        .containsExactly(List.of("We", true, "on Friday"));
  }

  @Test
  void searchesTextAndAnnotation() {
    SearchPattern pattern = SearchPattern.of(PASSIVE);
    List<SearchPattern.Hit> hits = new ArrayList<>();
    ENGLISH.search(pattern, Data.text(TEXT), hits::add);
    pattern.find(Data.of(ENGLISH.annotate(TEXT)), hits::add);
    hits.addAll(pattern.find(ENGLISH.annotate(TEXT).get(2)));
    assertThat(hits)
        .map(hit -> hit.words().get("A").form())
        .containsExactly("bank", "bank", "bank");
  }
}
