package dev.graft.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graft.text.Proposition.Argument;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class SpanTest {
  /** The texts of the arguments; each word is written as form/head/relation. */
  private static List<String> texts(String words, int predicate, int... heads) {
    List<String[]> parts = Arrays.stream(words.split(" ", -1)).map(w -> w.split("/", -1)).toList();
    Sentence sentence =
        Sentence.of(parts.stream().map(part -> part[0]).toArray(String[]::new))
            .tree(
                parts.stream().mapToInt(part -> Integer.parseInt(part[1])).toArray(),
                parts.stream().map(part -> part[2]).toArray(String[]::new))
            .build();
    List<Argument> arguments = Arrays.stream(heads).mapToObj(id -> new Argument(id, "A1")).toList();
    return Span.of(sentence, new Proposition(predicate, "p.01", arguments)).stream()
        .map(span -> new Surface(sentence).text(span.first(), span.last()))
        .toList();
  }

  @Test
  void leavesOutThePredicatesOwnClause() {
    String words = "the/2/det law/0/root that/5/obj we/5/nsubj passed/2/acl ./2/punct";
    assertThat(texts(words, 5, 2, 3, 4)).containsExactly("the law", "that", "we");
  }

  @Test
  void aCopulasComplementIsNotTheWholeClause() {
    String words = "It/4/nsubj is/4/cop very/4/advmod late/0/root but/7/cc we/7/nsubj go/4/conj";
    assertThat(texts(words, 2, 1, 4)).containsExactly("It", "very late");
  }

  @Test
  void trimsPunctuationButNotAClosingBracket() {
    String words = "See/0/root ,/3/punct Art/1/obj (/5/punct b/3/dep )/5/punct ;/3/punct";
    assertThat(texts(words, 1, 3)).containsExactly("Art ( b )");
  }
}
