package dev.graft.workbench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.openqa.selenium.Keys.ARROW_RIGHT;
import static org.openqa.selenium.Keys.ENTER;
import static org.openqa.selenium.Keys.HOME;

import dev.graft.format.Corpus;
import dev.graft.format.Format;
import dev.graft.format.Input;
import dev.graft.text.Column;
import dev.graft.text.Proposition;
import dev.graft.text.Sentence;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The page in a real browser. */
class PageTest {
  private static final String SENTENCE = "Wash cells twice with cold PBS .";
  private static final String FORMS = ".form bdi";

  private static Browser browser;
  @TempDir Path folder;
  private Workbench bench;
  private Client client;

  @BeforeEach
  void launch() {
    if (browser == null) {
      browser = new Browser();
    }
  }

  @AfterAll
  static void quit() {
    if (browser != null) {
      browser.close();
    }
  }

  @AfterEach
  void stop() {
    if (bench != null) {
      browser.driver.executeScript("sessionStorage.clear()");
      browser.driver.get("about:blank");
      bench.close();
    }
  }

  private void serve(Input pool) {
    bench = Workbench.open(folder, Fixtures.model(), Fixtures.options(1, 0));
    bench.addText(pool);
    client = new Client(bench.serve(null));
  }

  private void open(String sentence) {
    serve(Fixtures.tokens(sentence));
    browser.driver.get(client.address.toString());
    browser.await(FORMS, "");
  }

  private static void saved() {
    browser.await("#saved", "Saved");
  }

  private static void type(CharSequence... keys) {
    browser.press(keys);
    Fixtures.await(() -> browser.texts("#prompt").isEmpty());
    saved();
  }

  private static void choose(String target, String value) {
    browser.click(target);
    browser.click("#prompt [data-value='" + value + "']");
    saved();
  }

  private static String word(int id, String part) {
    return "#diagram [data-id='" + id + "'] " + part;
  }

  private Sentence learnt() {
    browser.await("#status", "Round 1");
    return bench.sentences.read(Sentences.TRAINING).get(0);
  }

  private static void assertCorrected(Sentence sentence) {
    assertThat(sentence.head(3)).isEqualTo(2);
    assertThat(sentence.get(Column.DEPREL, 3)).isEqualTo("nummod");
    assertThat(sentence.get(Column.UPOS, 3)).isEqualTo("NUM");
    assertThat(sentence.propositions().stream().map(Proposition::predicate)).containsExactly(1, 5);
    assertThat(sentence.propositions().get(0).arguments())
        .anyMatch(argument -> argument.word() == 3 && argument.role().equals("ARG2"));
  }

  @Test
  void aRoundByKeyboard() {
    open(SENTENCE);
    type(HOME, ARROW_RIGHT, ARROW_RIGHT, "hcells", ENTER);
    type("rnumm", ENTER);
    type("tnum", ENTER);
    type("ltwo", ENTER);
    type("aarg2", ENTER);
    type(ARROW_RIGHT, ARROW_RIGHT, "p");
    type("schill.01", ENTER);
    type("lwrong", ENTER);
    type("z");
    type("z");
    type("Z");
    browser.press(ENTER);
    Sentence sentence = learnt();
    assertCorrected(sentence);
    assertThat(sentence.get(Column.LEMMA, 3)).isEqualTo("two");
    assertThat(sentence.get(Column.LEMMA, 5)).isEqualTo("cold");
    assertThat(sentence.propositions().get(1).roleset()).isEqualTo("chill.01");
    browser.press("2");
    browser.await(".totals", "7words done");
  }

  @Test
  void aRoundByMouse() {
    open(SENTENCE);
    browser.drag(word(3, ".form"), word(2, ".form"));
    saved();
    choose(word(3, ".deprel"), "nummod");
    choose(word(3, ".upos"), "NUM");
    choose(word(3, ".role"), "ARG2");
    browser.click(word(5, ".form"));
    browser.click("#do-predicate");
    saved();
    browser.click("#do-accept");
    assertCorrected(learnt());
    browser.click("[href='#review']");
    browser.click(".hit");
    browser.await("#reason", "Accepted");
  }

  @Test
  void noAsksForTheHeadAndThenTheRelation() {
    open(SENTENCE);
    assertThat(browser.texts("#context mark")).containsExactly(SENTENCE);
    browser.click(word(7, ".form"));
    browser.press("ncells", ENTER);
    browser.await("#prompt", "Relation");
    type("number mod", ENTER);
    browser.press("o");
    Sentence sentence = learnt();
    assertThat(sentence.heads()).containsExactly(-1, -1, -1, -1, -1, -1, 2);
    assertThat(sentence.get(Column.DEPREL, 7)).isEqualTo("nummod");
  }

  @Test
  void tokensAndSentencesSplitAndJoin() {
    open("Wash cells twice . Spin della tubes .");
    type(HOME, ARROW_RIGHT, "/cell s", ENTER);
    assertThat(browser.texts(FORMS)).startsWith("Wash", "cell", "s", "twice");
    type("j");
    type(ARROW_RIGHT, ARROW_RIGHT, ARROW_RIGHT, "S");
    assertThat(browser.texts(FORMS)).containsExactly("Wash", "cells", "twice", ".");
    type("z");
    assertThat(browser.texts(FORMS)).hasSize(8);
    browser.click(word(6, ".form"));
    type("/di la", ENTER);
    browser.press(ENTER);
    Sentence sentence = learnt();
    assertThat(sentence.text()).isEqualTo("Wash cells twice . Spin della tubes .");
    assertThat(sentence.column(Column.FORM)).containsSequence("Spin", "di", "la", "tubes");
  }

  @Test
  void aCycleBreaksAtTheParsersArcAndNotAtACorrection() {
    open(SENTENCE);
    type("wcold", ENTER);
    type("hPBS", ENTER);
    int above = client.next().at("/draft/words/5/head").asInt();
    type("w" + above, ENTER);
    type("hcold", ENTER);
    Draft draft = Json.read(client.next().get("draft").toString(), Draft.class);
    assertThat(draft.word(5).fixed()).contains(Draft.Field.HEAD);
    assertThat(draft.word(5).head()).isEqualTo(6);
    assertThat(draft.word(above).head()).isEqualTo(5);
    Labels.of(Fixtures.model()).checkFinished(draft);
  }

  @Test
  void anEditOutlivesAReloadAndTheServer() {
    open(SENTENCE);
    type(HOME, "lrinse", ENTER);
    browser.driver.navigate().refresh();
    browser.await(word(1, ".lemma"), "rinse");

    bench.close();
    browser.press(HOME, "lsoak", ENTER);
    browser.await("#banner", "does not answer");
    browser.await("#saved", "Not saved");
    serve(Fixtures.tokens(SENTENCE));
    saved();
    assertThat(client.next().at("/draft/words/0/lemma").asText()).isEqualTo("soak");
  }

  @Test
  void anUnsentEditOutlivesAReload() {
    open(SENTENCE);
    bench.close();
    browser.press(HOME, "lsoak", ENTER);
    browser.await("#banner", "does not answer");
    browser.press(ARROW_RIGHT, "ltissue", ENTER);
    browser.await(word(2, ".lemma"), "tissue");
    // The browser now shows its own error page, and no script of ours is left to send anything.
    browser.driver.navigate().refresh();
    assertThat(browser.texts("#saved")).isEmpty();
    serve(Fixtures.tokens(SENTENCE));
    browser.driver.navigate().refresh();
    browser.await(word(1, ".lemma"), "soak");
    saved();
    assertThat(client.next().at("/draft/words").findValuesAsText("lemma"))
        .startsWith("soak", "tissue");
    assertThat((String) browser.driver.executeScript("return JSON.stringify(sessionStorage)"))
        .doesNotContain("Wash");
  }

  @Test
  void aConflictIsLeftToTheAnnotator() {
    open(SENTENCE);
    for (String choice : List.of("theirs", "mine")) {
      client.apply(Client.fix(client.next(), 1, "lemma", "theirs"), "save");
      browser.press(HOME, "lmine", ENTER);
      browser.await("#banner", "another tab");
      assertThat(client.next().at("/draft/words/0/lemma").asText()).isEqualTo("theirs");
      browser.click("#" + choice);
      saved();
      assertThat(browser.texts(word(1, ".lemma"))).containsExactly(choice);
      assertThat(client.next().at("/draft/words/0/lemma").asText()).isEqualTo(choice);
    }
  }

  @Test
  void filesGoInAndComeOut() throws IOException {
    open(SENTENCE);
    browser.driver.executeCdpCommand(
        "Browser.setDownloadBehavior",
        Map.of("behavior", "allow", "downloadPath", folder.toString()));
    Path gold = Fixtures.EXAMPLES.resolve("test.conllu").toRealPath();
    browser.press("4");
    browser.element("#pool-file").sendKeys(gold.toString());
    browser.click("#add");
    browser.await("#outcome", "Added");
    browser.element("#import-file").sendKeys(gold.toString());
    browser.click("#import");
    browser.await("#outcome", "Imported " + Fixtures.GOLD.size());
    browser.await("#status", "Round 1");
    browser.click("#corrections");
    browser.click("#model");
    Path corrections = folder.resolve("corrections.conllu");
    Path model = folder.resolve("round-1.graft");
    Fixtures.await(() -> corrections.toFile().length() > 0 && model.toFile().length() > 0);
    assertThat(corrections).hasContent(Corpus.toString(Fixtures.GOLD, Format.CONLLU));
    assertThat(model).hasSameBinaryContentAs(bench.models.file(1));
  }

  @Test
  void hostileTextStaysText() {
    String hostile =
        "Wash <script>alert(1)</script> and <img/src=x/onerror=alert(1)> with =SUM(A1) &amp; more";
    open(hostile);
    assertThat(String.join(" ", browser.texts(FORMS))).isEqualTo(hostile);
    type(HOME, "l<b>x</b>", ENTER);
    browser.await("#word", "<b>x</b>");
    browser.press(ENTER);
    assertThat(learnt().text()).isEqualTo(hostile);
    browser.press("3");
    browser.await(".hit", hostile);
    assertThat(
            browser.driver.executeScript(
                "return document.querySelectorAll('body :is(script, img)').length"))
        .isEqualTo(0L);
  }
}
