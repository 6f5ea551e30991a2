package dev.graft.inputs.table;

import static dev.graft.inputs.table.Sample.tabs;
import static org.assertj.core.api.Assertions.assertThat;

import dev.graft.format.Corpus;
import dev.graft.format.Input;
import dev.graft.text.MultiwordToken;
import dev.graft.text.NormalForm;
import dev.graft.text.Proposition;
import dev.graft.text.Sentence;
import dev.graft.text.Tokens;
import dev.graft.text.Trees;
import java.util.List;
import java.util.function.BiConsumer;

/**
 * An awkward but sound input for the English model, and what its annotation must be like.
 *
 * @param stages those that run, parted by commas
 * @param check takes the input and the output
 */
public record Row(
    String title,
    String from,
    String to,
    String stages,
    String input,
    BiConsumer<String, String> check) {
  private static final String ALL = "tokenize,tag,parse,srl";

  private static final String RICH =
      tabs(
          """
          # newdoc id = d
          # text = Ann can't pay 10 000, Bob = _ #
          #odd comment
          1 Ann Ann PROPN NNP Number=Sing 4 nsubj 4:nsubj Own=1
          2-3 can't _ _ _ Typo=Yes _ _ _ Gloss=a=b
          2 ca can AUX MD _ 4 aux 4:aux _
          3 n't not PART RB _ 4 advmod 4:advmod _
          4 pay pay VERB VB _ 0 root 0:root _
          5 10~000 10~000 NUM CD _ 4 obj 4:obj SpaceAfter=No
          6 , , PUNCT , _ 7 punct 7:punct _
          7 Bob Bob PROPN NNP _ 0 root 7.1:nsubj _
          7.1 pay pay VERB VB _ _ _ 4:conj CopyOf=4
          8 = = SYM SYM _ 7 dep 7:dep _
          9 _ _ SYM SYM _ 7 dep 7:dep _
          10 # # SYM SYM _ 7 dep 7:dep _

          """);

  private static final String LEFT =
      tabs(
          """
          1 Ann Ann PROPN NNP _ 2 nsubj _ _ _ %s
          2 left leave VERB VBD _ 0 root _ _ leave.01 _

          """);

  private static final String SCRIPTS =
      "Zoe\u0308 paid 10\u00a0€ — 𝐀𝐁 👩\u200d🔬!\r\n\r\nМир, 中文。 عربي हिन्दी  ends\r\nhere.";

  public static final List<Row> ALL_ROWS =
      List.of(
          new Row(
              "an empty file", "conllu", "conllu", ALL, "", (in, out) -> assertThat(out).isEmpty()),
          new Row(
              "empty text", "text", "conllu", ALL, " \n", (in, out) -> assertThat(out).isEmpty()),
          columns("what no stage owns comes back", "tag", RICH, (in, out) -> same(in, out, 2, 5)),
          columns(
              "new heads clear DEPS, and have one root",
              "parse",
              RICH,
              (in, out) -> {
                same(in, out, 6, 8);
                assertThat(out).doesNotContain("4:", "7:", "7.1:");
                requireTree(read(out).get(0));
              }),
          new Row(
              "no text and no id",
              "conllu",
              "conllu-strict",
              ALL,
              LEFT.formatted("_"),
              (in, out) -> assertThat(out).contains("# sent_id = ", "# text = Ann left\n")),
          columns(
              "one id on two sentences",
              ALL,
              "# sent_id = 1\n" + LEFT.formatted("_") + "# sent_id = 1\n" + RICH,
              (in, out) -> assertThat(read(out)).map(Sentence::size).containsExactly(2, 10)),
          columns(
              "a blank role column",
              "srl",
              LEFT.formatted("_"),
              (in, out) -> assertThat(out).contains("Roles=2:ARG0")),
          columns(
              "the input's spelling of roles",
              "srl",
              LEFT.formatted("A1"),
              (in, out) -> assertThat(out).contains("Roles=2:A0").doesNotContain("ARG")),
          columns(
              "a trailing empty field, and no-up",
              "tag",
              tabs("1 Yes _ _ _ _ 0 root _ _ _ \n\n# propbank = no-up\n1 Go _ _ _ _ 0 root _ _ _ "),
              (in, out) ->
                  assertThat(read(out)).map(Sentence::hasRoles).containsExactly(true, false)),
          text(
              "no predicates",
              "Yes.",
              (in, out) ->
                  assertThat(read(out))
                      .singleElement()
                      .matches(Sentence::hasRoles)
                      .extracting(Sentence::propositions)
                      .isEqualTo(List.<Proposition>of())),
          new Row("any script, and offsets", "text", "jsonl", ALL, SCRIPTS, Row::requireSlices),
          text(
              "hard-wrapped lines",
              "The court held that\r\nthe motion was\r\n  denied.",
              (in, out) ->
                  assertThat(out)
                      .contains("# text = The court held that the motion was denied.\n")
                      .contains("SpacesAfter=\\n\n", "SpacesAfter=\\n\\s\\s|")),
          text(
              "abbreviations and addresses",
              "Under Art. 12(3)(b) and No. 70-18, Smith et al. show IL-2 in Fig. 2 at"
                  + " https://a.example/b.c?d=e today.",
              (in, out) -> assertThat(read(out)).hasSize(1)),
          text(
              "clitics",
              "They didn't pay Ann's bill.",
              (in, out) ->
                  assertThat(out)
                      .contains("2-3\tdidn't\t", "\n2\tdid\t", "\n3\tn't\t", "5-6\tAnn's\t")),
          new Row(
              "3,000 words among short sentences",
              "lines",
              "conllu",
              "tokenize,tag,parse",
              "Go.\n" + "the court denied the motion and ".repeat(500) + "\nStop.",
              (in, out) -> {
                assertThat(read(out)).map(Sentence::size).containsExactly(2, 3000, 2);
                read(out).forEach(Row::requireTree);
              }),
          new Row(
              "no sentence end",
              "text",
              "conllu",
              "tokenize",
              "the court and ".repeat(2000),
              (in, out) -> {
                assertThat(read(out)).allMatch(part -> part.comment("forced_break") != null);
                assertThat(read(out).stream().mapToInt(Sentence::size).sum()).isEqualTo(6000);
              }));

  private static Row columns(
      String title, String stages, String input, BiConsumer<String, String> check) {
    return new Row(title, "conllu", "conllu", stages, input, check);
  }

  private static Row text(String title, String input, BiConsumer<String, String> check) {
    return new Row(title, "text", "conllu", ALL, input, check);
  }

  private static List<Sentence> read(String output) {
    return Corpus.read(Input.of("output", output));
  }

  /** Two files are the same bytes but for some columns of the words, counted from 0. */
  private static void same(String in, String out, int first, int last) {
    String owned =
        "(?m)^([\\d.]+\t(?:[^\t\n]*\t){%d})(?:[^\t\n]*\t){%d}"
            .formatted(first - 1, last - first + 1);
    assertThat(out.replaceAll(owned, "$1").replaceFirst("# unchecked.*\n", ""))
        .isEqualTo(in.replaceAll(owned, "$1"));
  }

  private static void requireTree(Sentence sentence) {
    Trees.check(sentence);
    assertThat(sentence.heads()).doesNotContain(Sentence.NO_HEAD).containsOnlyOnce(0);
  }

  private static void requireSlices(String in, String out) {
    int[] text = in.codePoints().toArray();
    StringBuilder all = new StringBuilder();
    for (Sentence sentence : read(out)) {
      for (MultiwordToken token : Tokens.of(sentence)) {
        int start = (int) sentence.start(token.first());
        String written = NormalForm.written(token.form(), token.misc());
        assertThat(written)
            .isNotBlank()
            .isEqualTo(new String(text, start, (int) sentence.end(token.last()) - start));
        all.append(written);
      }
    }
    assertThat(all.toString()).isEqualTo(in.replaceAll("[\\s\u00a0]", ""));
  }

  public void verify(String output) {
    check.accept(input, output);
  }

  @Override
  public String toString() {
    return title;
  }
}
