package dev.graft.tokenize;

import static dev.graft.tokenize.Texts.TOKENIZER;
import static dev.graft.tokenize.Texts.tokenize;
import static dev.graft.tokenize.Texts.treebank;
import static dev.graft.tokenize.Texts.words;
import static org.assertj.core.api.Assertions.assertThat;

import dev.graft.SharedData;
import dev.graft.format.Corpus;
import dev.graft.format.Format;
import dev.graft.format.Input;
import dev.graft.stage.Training;
import dev.graft.store.Section;
import dev.graft.store.SectionWriter;
import dev.graft.text.Column;
import dev.graft.text.MultiwordToken;
import dev.graft.text.Sentence;
import java.nio.ByteBuffer;
import java.util.List;
import org.junit.jupiter.api.Test;

class TokenizerTest {
  private static String conllu(String text) {
    return Corpus.toString(tokenize(TOKENIZER, text, Format.TEXT), Format.CONLLU);
  }

  @Test
  void findsSentencesTokensAndWordsInNewText() {
    assertThat(words(TOKENIZER, "Eve’s hat costs 7.25 here. We COULDN'T pay (yet). Della won."))
        .isEqualTo("Eve ’s hat costs 7.25 here . / We COULD N'T pay ( yet ) . / Di la won .");
  }

  @Test
  void writesMarksSpacingAndTextOnOneLine() {
    assertThat(conllu("We don't\nknow.  The\u00a0cat\n\nEnd\n").replace("\t_".repeat(7), ""))
        .isEqualTo(
            """
            # newdoc id = doc
            # newpar
            # sent_id = doc-1-1
            # text = We don't know.
            1\tWe\t_
            2-3\tdon't\tSpacesAfter=\\n
            2\tdo\t_
            3\tn't\t_
            4\tknow\tSpaceAfter=No
            5\t.\tSpacesAfter=\\s\\s

            # sent_id = doc-1-2
            # text = The cat
            1\tThe\tSpacesAfter=\\u00A0
            2\tcat\t_

            # newpar
            # sent_id = doc-2-1
            # text = End
            1\tEnd\t_

            """);
  }

  @Test
  void howTheFileWasSavedMakesNoDifference() {
    assertThat(conllu("\ufeffThe cat \t\r\nsleeps. \r\n\r\n\r\nWe know."))
        .isEqualTo(conllu("The cat\nsleeps.\n\nWe know.\n"));
  }

  @Test
  void aShortLineEndsASentenceAndAWrappedOneDoesNot() {
    String wrapped =
        "The man said that the dog and the cat sleep here and that\n"
            + "Bob saw a girl with a book and a hat and a red dog today.";
    String sentence = wrapped.replace('\n', ' ').replace(".", " .");
    assertThat(words(TOKENIZER, "The Price\r\nOf Books \n" + wrapped))
        .isEqualTo("The Price / Of Books / " + sentence);
    assertThat(words(TOKENIZER, "We know,\n" + wrapped)).isEqualTo("We know , " + sentence);
    String url = "https://example.org/" + "a".repeat(100);
    assertThat(words(TOKENIZER, "The man said that\nBob saw\n" + url)).doesNotContain(" / ");
  }

  @Test
  void dataCanTeachThatEachAddressOfAListIsASentence() {
    StringBuilder data = new StringBuilder();
    for (int i = 0; i < 20; i++) {
      data.append("1\thttps://example.org/page")
          .append(i)
          .append("\t_\tX\t_\t_\t0\troot\t_\t_\n\n");
    }
    Tokenizer taught =
        new TokenizerLearner()
            .adapt(
                TOKENIZER,
                Corpus.read(Input.of("links.conllu", data.toString())),
                List.of(),
                Training.DEFAULT);
    String links = "https://example.com/a https://example.com/b";
    assertThat(words(TOKENIZER, links)).isEqualTo(links);
    assertThat(words(taught, links)).isEqualTo(links.replace(" ", " / "));
  }

  @Test
  void initialsAndNumberedItemsEndNoSentence() {
    assertThat(words(TOKENIZER, "We saw M. Heil today. He read No. AC12 here.").split(" / ", -1))
        .hasSize(2);
  }

  @Test
  void linesAreSentencesAndGivenTokensStay() {
    String text = "We don't. The cat, too\nHi .";
    assertThat(words(tokenize(TOKENIZER, text, Format.LINES)))
        .isEqualTo("We do n't . The cat , too / Hi .");
    assertThat(words(tokenize(TOKENIZER, text, Format.TOKENS)))
        .isEqualTo("We don't. The cat, too / Hi .");
  }

  @Test
  void graphemesAndUrlsStayWhole() {
    String family = "👩\u200d👩\u200d👧";
    String url = "https://example.org/a_(b).Html?q=1,2";
    assertThat(
            words(TOKENIZER, "a " + family + "👍🏽🇮🇹🇩🇪 cafe\u0301 𝐀𝐁 हिन्दी (" + url + ")."))
        .contains(family, "👍🏽", "🇮🇹", "🇩🇪", " caf\u00e9 𝐀𝐁 हिन्दी ( " + url + " ) .");
  }

  @Test
  void adaptationLearnsNewConventionsAndLeavesThePriorAlone() {
    List<Sentence> target =
        treebank("The IL-2 level rose|.", "We saw TNF-1 there|.", "It binds nel=in+il CD-4 site|.");
    Tokenizer adapted =
        new TokenizerLearner().adapt(TOKENIZER, target, List.of(), Training.DEFAULT);
    String text = "Ann's IL-6 fell nel test. It is well-known.";
    assertThat(words(adapted, text))
        .isEqualTo("Ann 's IL-6 fell in il test . / It is well - known .");
    assertThat(words(TOKENIZER, text)).contains("6 fell nel").doesNotContain("IL-6");
  }

  @Test
  void learnsFromATreebankWithoutSpacing() {
    Tokenizer tokenizer =
        Texts.train(
            treebank("We do n't know , really .", "They did n't call ( sadly ) .", "It is 3.5 ."));
    assertThat(words(tokenizer, "I couldn't go (there). It is 2.5."))
        .isEqualTo("I could n't go ( there ) . / It is 2.5 .");
  }

  @Test
  void splitsCliticsAsPlainTokensWhereTheTreebankDoes() {
    Tokenizer tokenizer =
        Texts.train(treebank("We do|n't know|.", "They did|n't call (|sadly|)|.", "It is 3.5|."));
    List<Sentence> sentences =
        tokenize(tokenizer, "I couldn't go (there). It is 2.5.", Format.TEXT);
    assertThat(words(sentences)).isEqualTo("I could n't go ( there ) . / It is 2.5 .");
    Sentence first = sentences.get(0);
    assertThat(first.multiwordTokens()).isEmpty();
    assertThat(first.get(Column.MISC, 2)).isEqualTo("SpaceAfter=No");
    assertThat(List.of(first.end(2), first.start(3), first.end(3))).containsExactly(7L, 7L, 10L);
  }

  @Test
  void survivesSavingAndIsReproducible() {
    byte[] bytes = bytes(TOKENIZER);
    Tokenizer loaded =
        new TokenizerLearner().read(new Section(2, ByteBuffer.wrap(bytes)).open("m"));
    assertThat(bytes(loaded)).isEqualTo(bytes).isEqualTo(bytes(Texts.train(Texts.TREEBANK)));
    assertThat(tokenize(loaded, "We can't.", Format.TEXT).get(0).multiwordTokens())
        .containsExactly(new MultiwordToken(2, 3, "can't", "SpaceAfter=No"));
  }

  private static byte[] bytes(Tokenizer tokenizer) {
    SectionWriter out = new SectionWriter();
    tokenizer.write(out);
    return out.toBytes();
  }

  @Test
  void webTextTeachesNoBreaksInsideCitations() {
    Tokenizer english = Texts.train(Corpus.read(SharedData.path("en-web/dev.conllu.gz")));
    for (String sentence :
        List.of(
            "The fine under Art. 12(3)(b) was upheld.",
            "The Court decided No. 70-18 in Roe v. Wade that year.",
            "As Fig. 2 shows, IL-2 levels rose.",
            "This agrees with Smith et al. (2004) and with Jones et al. in most respects.",
            "See https://example.org/a.B?c=D for the rest.",
            "The court held that the\nstatute, as applied to\nSmith, was void.")) {
      assertThat(tokenize(english, sentence + " " + sentence, Format.TEXT))
          .extracting(Sentence::text)
          .containsExactly(sentence.replace('\n', ' '), sentence.replace('\n', ' '));
    }
    assertThat(words(english, "See Roe v. Wade")).isEqualTo("See Roe v. Wade");
    assertThat(words(english, "“We can’t”—she said…")).isEqualTo("“ We ca n’t ” — she said …");
  }
}
