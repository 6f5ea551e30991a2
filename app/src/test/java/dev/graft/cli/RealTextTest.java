package dev.graft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graft.AnnotateOptions;
import dev.graft.AnnotatedSentence;
import dev.graft.Data;
import dev.graft.Fact;
import dev.graft.Graft;
import dev.graft.LearnOptions;
import dev.graft.Word;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What contracts, rulings and papers have, and web text lacks. */
class RealTextTest {
  private static final Graft ENGLISH = Graft.english();

  @TempDir Path folder;

  /** Words with a space between them, and sentences with a bar. */
  private static String split(Graft model, String text) {
    return model.annotate(Data.text(text), new AnnotateOptions().stages("tokenize")).stream()
        .map(each -> each.words().stream().map(Word::form).collect(Collectors.joining(" ")))
        .collect(Collectors.joining(" | "));
  }

  private static List<String> analysis(String text) {
    List<String> parts = new ArrayList<>();
    for (AnnotatedSentence sentence : ENGLISH.annotate(text)) {
      sentence
          .words()
          .forEach(
              word ->
                  parts.add(
                      word.lemma() + " " + word.xpos() + " " + word.head() + " " + word.deprel()));
      sentence.frames().forEach(frame -> parts.add(frame.roleset()));
    }
    return parts;
  }

  private Graft adapted(String name, String content, Object... options) throws IOException {
    Path model = folder.resolve("adapted.graft");
    Stream<Object> call = Stream.of("adapt", "--no-score", "-o", model);
    Path file = Files.writeString(folder.resolve(name), content);
    Run.of(Stream.of(call, Stream.of(options), Stream.of(file)).flatMap(part -> part).toArray())
        .succeeded();
    return Graft.load(model);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '>',
      quoteCharacter = '`',
      textBlock =
          """
          It is barred by Fed. R. Evid. 802 and Sched. 3, para. 9. > It is barred by Fed. R. Evid. 802 and Sched. 3 , para. 9 .
          The road flooded.[7] Nobody came. > The road flooded . [7] | Nobody came .
          It slows growth.23 Others disagree.⁴ We do not. > It slows growth . 23 | Others disagree . ⁴ | We do not .
          The rent is in Annex C. The tenant pays it. > The rent is in Annex C . | The tenant pays it .
          Bring these:~- A warm coat~- Dry socks > Bring these : | - A warm coat | - Dry socks
          The author gives You the right to copy it. > The author gives You the right to copy it .
          4.2. The buyer pays: i. the price; iv. the tax. > 4.2. The buyer pays : i. the price ; iv. the tax .
          Ask help@mail.example.org or see example.com/a/b-1.html. > Ask help@mail.example.org or see example.com/a/b-1.html .
          The committee of the House agreed with the~Minister that the old bridge should be~closed at once. > The committee of the House agreed with the Minister that the old bridge should be closed at once .
          """)
  void findsTheWordsAndSentences(String text, String expected) {
    assertThat(split(ENGLISH, text.replace('~', '\n'))).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '>',
      quoteCharacter = '`',
      textBlock =
          """
          The board ap-~proved a tax-~free pay\u00adment. > The board approved a tax-free payment.
          The o\ufb03cer \ufb01led the com-~pany's forms. > The officer filed the company's forms.
          She’d call the cafe\u0301 “dull”. > She'd call the café "dull".
          They sold non-~Hodgkin IL-~2 stock. > They sold non-Hodgkin IL-2 stock.
          They took 5–10 samples. > They took 5-10 samples.
          THE SELLER DOES NOT GIVE ANY WARRANTY. > The seller does not give any warranty.
          """)
  void everyStageSeesThePlainSpelling(String written, String plain) {
    String text = written.replace("~", "\r\n");
    assertThat(analysis(text)).isEqualTo(analysis(plain));
    String json = Run.withInput(text, "annotate", "--from=text", "--to=jsonl").succeeded();
    assertThat(Data.string(json, "jsonl").render("jsonl")).isEqualTo(json);
    String conllu = Data.string(json, "jsonl").render("conllu");
    assertThat(Normalizer.isNormalized(conllu, Normalizer.Form.NFC)).isTrue();
    assertThat(conllu).doesNotContain("\r", "ap-p");
    for (Word word : ENGLISH.annotate(text).get(0).words()) {
      assertThat(text.substring((int) word.start(), (int) word.end()))
          .isEqualTo(word.form().replace("company", "com-\r\npany"));
    }
  }

  @Test
  void aNotesMarkIsInNoArgument() {
    assertThat(ENGLISH.extract("The drug reduces blood pressure.12 It helps the heart.[note 3]"))
        .map(fact -> fact.get("ARG1") + fact.get("ARG2"))
        .containsExactly("blood pressure", "the heart");
  }

  @Test
  void aTreebanksTyposTeachNoLemma() {
    assertThat(ENGLISH.annotate("They appealed, and the viruses were excepted.").get(0).words())
        .map(Word::lemma)
        .contains("appeal", "virus", "except");
  }

  @Test
  void rulesAreStoredAndBeatTheLearners() throws IOException {
    String text = "The Purchase binds us to test IL-2/IL-4 (see Protocol. Then stop).";
    assertThat(ENGLISH.extract("The Purchase of shares ended."))
        .map(Fact::predicate)
        .contains("Purchase");
    Graft ruled =
        adapted(
            "rules.txt",
            "# Ours\r\ntoken IL-2\r\ntoken;IL-4;\r\nabbreviation\tProtocol.\r\nnot-predicate: the Purchase\r\n",
            "--rules");
    assertThat(split(ruled, text))
        .isEqualTo("The Purchase binds us to test IL-2 / IL-4 ( see Protocol. Then stop ) .")
        .isNotEqualTo(split(ENGLISH, text));
    assertThat(ruled.extract("The Purchase of shares ended."))
        .map(Fact::predicate)
        .containsExactly("ended");

    Data contrary =
        Data.string(
            "1\tWe\t_\t_\t_\t_\t_\t_\t_\t_\n2\tgave\t_\t_\t_\t_\t_\t_\t_\t_\n3\tIL\t_\t_\t_\t_\t_\t_\t_\tSpaceAfter=No\n4\t-2\t_\t_\t_\t_\t_\t_\t_\t_\n",
            "conllu");
    assertThat(split(ruled.adapt(contrary, new LearnOptions()), "We gave IL-2"))
        .isEqualTo("We gave IL-2");
    Run.of(
            "adapt",
            "--rules",
            Files.writeString(folder.resolve("bad"), "token a\nIL-2\n"),
            "-o",
            folder.resolve("m"))
        .failed(1, "bad:2", "token IL-2");
  }

  @Test
  void boundariesAloneOverruleTheRuleForMarkers() throws IOException {
    StringBuilder records = new StringBuilder();
    for (int i = 1; i < 9; i++) {
      records.append(
          "{\"text\":\"%d. The tenant pays.\",\"sentences\":[[0,2],[3,19]]}\n".formatted(i));
    }
    assertThat(split(ENGLISH, "9. The tenant leaves.")).isEqualTo("9. The tenant leaves .");
    assertThat(
            split(
                adapted("ends.jsonl", records.toString(), "--method=prior"),
                "9. The tenant leaves."))
        .matches("9 ?\\. \\| The tenant leaves \\.");
    Run.withInput("{\"text\":\"Hi\",\"sentences\":[[0,3]]}", "adapt", "-o", folder.resolve("m"))
        .failed(1, ":1:", "offset 3");
  }

  @Test
  void rawTextTeachesAbbreviationsAndOrdinals() throws IOException {
    String sentence =
        "Die Frist endet am %d. Oktober und gilt gem. Absatz %d auch für den %s, wenn der %s nicht zahlt und das Haus noch steht.\n\n";
    String[] nouns = {"Mieter", "Käufer", "Bürgen", "Erben"};
    String raw =
        IntStream.range(1, 30)
            .mapToObj(
                i ->
                    sentence.formatted(i, i, nouns[i % 4], nouns[i % 3])
                        + "Das Haus steht leer, und wer zahlt, der bleibt.\n\nWer bleibt und zahlt, der steht.\n\n")
            .collect(Collectors.joining());
    String text = "Er zahlt gem. Vertrag am 3. Oktober viel.";
    assertThat(split(ENGLISH, text)).contains("|");
    assertThat(split(adapted("raw.txt", raw, "--stages=tokenize", "--raw"), text))
        .doesNotContain("|");
  }
}
