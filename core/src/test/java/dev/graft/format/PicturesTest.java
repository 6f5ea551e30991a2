package dev.graft.format;

import static dev.graft.format.Samples.ROLES;
import static dev.graft.format.Samples.TREES;
import static dev.graft.format.Samples.read;
import static org.assertj.core.api.Assertions.assertThat;

import dev.graft.text.Column;
import dev.graft.text.Proposition;
import dev.graft.text.Proposition.Argument;
import dev.graft.text.Sentence;
import java.io.StringReader;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Document;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;

class PicturesTest {
  private static Sentence withMeanings() {
    List<Argument> arguments =
        List.of(new Argument(2, "ARG0", Float.NaN, "quitter"), new Argument(5, "ARGM-TMP"));
    Proposition proposition = new Proposition(3, "give_up.07", arguments, "quit");
    return read("in", ROLES).get(0).toBuilder().propositions(List.of(proposition)).build();
  }

  private static Document svg(List<Sentence> sentences) throws Exception {
    InputSource text = new InputSource(new StringReader(Corpus.toString(sentences, Format.SVG)));
    return DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(text);
  }

  private static List<String> texts(Document svg) {
    NodeList nodes = svg.getElementsByTagName("text");
    return IntStream.range(0, nodes.getLength())
        .mapToObj(i -> nodes.item(i).getTextContent())
        .toList();
  }

  @Test
  void prettyShowsTheTreeAndWhoDidWhat() {
    assertThat(Corpus.toString(List.of(withMeanings()), Format.PRETTY))
        .isEqualTo(
            """
            [r1] The court gave up trying.

              1  DET    det              ┌─ The
              2  NOUN   nsubj         ┌─ court
              3  VERB   root          gave
              4  ADP    compound:prt  ├─ up
              5  VERB   xcomp         ├─ trying
              6  PUNCT  punct         └─ .

              gave: give_up.07 (quit)
                ARG0      quitter  The court
                ARGM-TMP  time     trying
            """);
  }

  @Test
  void anyNumberOfSentencesMakeOneSvg() throws Exception {
    assertThat(texts(svg(List.of()))).isEmpty();
    assertThat(texts(svg(read("in", TREES + ROLES)))).contains("10 000", "Però", "try.01", "Go");
    assertThat(texts(svg(List.of(withMeanings())))).contains("quit", "quitter", "time", "nsubj");
  }

  @Test
  void hostileTextStaysText() throws Exception {
    String markup = "</text><script>&\"";
    String control = "\u001b[2J\u202e\uffff";
    List<Argument> arguments = List.of(new Argument(2, markup, 1, markup + control));
    Sentence sentence =
        Sentence.of(markup, control)
            .comment("sent_id", markup + control)
            .tree(new int[] {0, 1}, new String[] {markup, control})
            .column(Column.UPOS, control, markup)
            .propositions(List.of(new Proposition(1, control, arguments, markup)))
            .build();
    Document svg = svg(List.of(sentence));
    assertThat(svg.getElementsByTagName("script").getLength()).isZero();
    assertThat(texts(svg)).contains(markup);
    assertThat(Corpus.toString(List.of(sentence), Format.PRETTY))
        .doesNotContain("\u001b", "\u202e");
  }

  @Test
  void anyHeadsShowEveryWordOnce() throws Exception {
    Random random = new Random(1);
    for (int trial = 0; trial < 100; trial++) {
      int size = 2 + random.nextInt(8);
      String[] forms = IntStream.range(0, size).mapToObj(i -> "w" + i).toArray(String[]::new);
      List<Argument> arguments = List.of(new Argument(1 + random.nextInt(size), "A0"));
      List<Sentence> sentence =
          List.of(
              Sentence.of(forms)
                  .heads(random.ints(size, -1, size + 2).toArray())
                  .propositions(
                      List.of(new Proposition(1 + random.nextInt(size), "p.01", arguments)))
                  .build());
      assertThat(texts(svg(sentence))).containsOnlyOnce(forms);
      assertThat(
              Corpus.toString(sentence, Format.PRETTY).lines().filter(l -> l.matches("  \\d .*")))
          .map(line -> line.substring(line.lastIndexOf(' ') + 1))
          .containsExactlyInAnyOrder(forms);
    }
  }

  @Test
  void aVeryDeepTreeTakesLinearSpace() {
    int size = 20_000;
    String[] forms = IntStream.range(0, size).mapToObj(i -> "w").toArray(String[]::new);
    Sentence chain = Sentence.of(forms).heads(IntStream.range(0, size).toArray()).build();
    assertThat(Corpus.toString(List.of(chain), Format.PRETTY).length()).isLessThan(150 * size);
  }
}
