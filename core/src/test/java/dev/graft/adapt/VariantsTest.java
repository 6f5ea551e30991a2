package dev.graft.adapt;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graft.Toy;
import dev.graft.text.Column;
import dev.graft.text.Sentence;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class VariantsTest {
  private static final String NOUN_PHRASE = "(the|a) (cat|dog|box|hill|book|lamp|road)";

  @Test
  void variantsAreNewSentencesOfTheSameGrammar() {
    List<Sentence> data = Toy.treebank(30, 1, "obj");
    Variants variants = new Variants(data, 1);
    Set<String> made = new HashSet<>();
    for (int i = 0; i < 10; i++) {
      data.forEach(
          sentence -> made.add(String.join(" ", variants.of(sentence).column(Column.FORM))));
    }
    assertThat(made)
        .hasSizeGreaterThan(200)
        .allMatch(
            text ->
                text.matches(
                    "NP (sees|finds|takes) NP( (near|of|from) NP)*".replace("NP", NOUN_PHRASE)));
  }

  @Test
  void aSentenceWithoutATreeStaysAsItIs() {
    Sentence bare = Sentence.of("no", "tree").build();
    assertThat(new Variants(List.of(bare), 1).of(bare).column(Column.FORM))
        .containsExactly("no", "tree");
  }
}
