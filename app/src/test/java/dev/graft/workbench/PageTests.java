package dev.graft.workbench;

import static dev.graft.workbench.Operations.tag;
import static org.assertj.core.api.Assertions.assertThat;
import static org.openqa.selenium.Keys.ARROW_DOWN;
import static org.openqa.selenium.Keys.ARROW_RIGHT;
import static org.openqa.selenium.Keys.ARROW_UP;
import static org.openqa.selenium.Keys.ENTER;
import static org.openqa.selenium.Keys.ESCAPE;
import static org.openqa.selenium.Keys.HOME;

import com.fasterxml.jackson.databind.JsonNode;
import dev.graft.format.Corpus;
import dev.graft.format.Format;
import dev.graft.format.Input;
import dev.graft.text.Column;
import dev.graft.text.Proposition;
import dev.graft.text.Sentence;
import dev.graft.workbench.store.Sentences;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.WebDriverException;

/** The page in a real browser. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class PageTests {
  private static final String SENTENCE = "Wash cells twice with cold PBS .";
  private static final String FORMS = ".form bdi";

  private Browser browser;
  @TempDir Path folder;
  private Workbench bench;
  private Client client;

  abstract Browser launch();

  @BeforeAll
  void start() {
    browser = launch();
  }

  @AfterAll
  void quit() {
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
      bench = null;
    }
  }

  private void serve(Input pool) {
    serve(pool, 1, 0);
  }

  private void serve(Input pool, int batch, int heldOut) {
    bench = Workbench.open(folder, Fixtures.model(), Fixtures.options(batch, heldOut));
    bench.addText(pool);
    client = new Client(bench.serve(null));
  }

  private void open(String sentence) {
    serve(Fixtures.tokens(sentence));
    visit();
  }

  private void visit() {
    browser.driver.get(client.address.toString());
    browser.await(FORMS, "");
  }

  private void saved() {
    browser.await("#saved", "Saved");
  }

  private void type(CharSequence... keys) {
    browser.press(keys);
    Fixtures.await(() -> browser.texts("#prompt").isEmpty());
    saved();
  }

  private void choose(String target, String value) {
    browser.click(target);
    browser.click("#prompt [data-value='" + value + "']");
    saved();
  }

  private static String word(int id, String part) {
    return "#diagram [data-id='" + id + "'] " + part;
  }

  private Sentence learnt() {
    browser.await("#in-use", "round 1");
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
    type("schill.01", ARROW_UP, ENTER);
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
    browser.press("/di la", ENTER);
    browser.await("#prompt", "multiword token");
    type(ARROW_DOWN, ENTER);
    browser.press(ENTER);
    Sentence sentence = learnt();
    assertThat(sentence.text()).isEqualTo("Wash cells twice . Spin della tubes .");
    assertThat(sentence.column(Column.FORM)).containsSequence("Spin", "di", "la", "tubes");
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
    reloadWithoutServer();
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
      client.apply(client.next(), tag(1, "lemma", "theirs"), tag(2, "lemma", "also"));
      browser.press(HOME, "lmine", ENTER);
      browser.await("#banner", "another tab");
      assertThat(client.next().at("/draft/words/0/lemma").asText()).isEqualTo("theirs");
      browser.click("#" + choice);
      saved();
      assertThat(browser.texts(word(1, ".lemma"))).containsExactly(choice);
      assertThat(client.next().at("/draft/words/0/lemma").asText()).isEqualTo(choice);
      assertThat(browser.texts(word(2, ".lemma"))).containsExactly("also");
    }
  }

  @Test
  void filesGoInAndComeOut() throws IOException {
    open(SENTENCE);
    Path gold = Fixtures.EXAMPLES.resolve("test.conllu").toRealPath();
    browser.press("4");
    browser.element("#pool-file").sendKeys(gold.toString());
    browser.click("#add");
    browser.await("#outcome", "Added");
    browser.element("#import-file").sendKeys(gold.toString());
    browser.actions().doubleClick(browser.element("#import")).perform();
    browser.await("#outcome", "Imported " + Fixtures.GOLD.size());
    browser.await("#model", "round 1");
    browser.click("#corrections");
    assertThat(browser.downloaded("corrections.conllu"))
        .hasContent(Corpus.toString(Fixtures.GOLD, Format.CONLLU));
    browser.click("#model:enabled");
    assertThat(browser.downloaded("round-1.graft")).hasBinaryContent(bench.models.file(1));
    browser.click("#imports button:enabled");
    browser.await("#outcome", "Took back " + Fixtures.GOLD.size());
    browser.await("#model", "Starting model");
    browser.click("#pool-files li:last-child button:enabled");
    browser.await("#outcome", "Removed " + Fixtures.GOLD.size());
  }

  @Test
  void aRefusedFileCanBeMendedAndImported() throws IOException {
    serve(Fixtures.tokens(SENTENCE), 99, 0);
    visit();
    String good = Corpus.toString(Fixtures.GOLD, Format.CONLLU);
    Path file = Files.write(folder.resolve("a.conllu"), good.getBytes(StandardCharsets.ISO_8859_1));
    browser.press("4");
    browser.element("#import-file").sendKeys(file.toString());
    browser.click("#import");
    browser.await("#outcome", "choose its encoding in the list");
    assertThat(browser.texts("#outcome").get(0)).doesNotContain("--");
    Files.writeString(file, good);
    browser.click("#import");
    browser.await("#outcome", "Choose a file");
    browser.element("#import-file").sendKeys(file.toString());
    browser.click("#import");
    browser.await("#outcome", "Imported");
    browser.await("#unfinished", "has not learnt from " + Fixtures.GOLD.size());
  }

  /** Waits until the page takes commands for the sentence that follows a finished one. */
  private void awaitNext(int finished) {
    Fixtures.await(() -> client.get("status").get("finished").asInt() == finished);
    browser.await("#last", "accepted");
    browser.await("#do-accept[aria-disabled='false']", "");
  }

  @Test
  void whatFollowsAtOnceDoesNotReachTheNextSentence() {
    serve(Fixtures.pool(), 99, 0);
    visit();
    String first = browser.texts("#context mark").get(0);
    // From a script, the second key is sure to come before the reply, however busy the machine.
    browser.script(
        "for (const key of ['Enter', 'Enter', 'x', '0', 'y'])"
            + " document.body.dispatchEvent(new KeyboardEvent('keydown', {key, bubbles: true}))");
    awaitNext(1);
    String second = browser.texts("#context mark").get(0);
    browser.actions().doubleClick(browser.element("#do-accept")).perform();
    awaitNext(2);
    assertThat(bench.sentences.count("round IS NOT NULL")).isEqualTo(2);
    assertThat(bench.sentences.count("corrections > 0")).isZero();

    browser.driver.navigate().refresh();
    for (String earlier : List.of(second, first)) {
      browser.await("#do-back[aria-disabled='false']", "");
      browser.press("b");
      browser.await("#context mark", earlier);
    }
    type("lslip", ENTER);
    browser.driver.navigate().refresh();
    browser.await("#do-undo[aria-disabled='false']", "");
    type("z");
    browser.await("#reason", "Accepted");
  }

  @Test
  void aSlipIsNotTakenByEnter() {
    open(SENTENCE);
    JsonNode before = client.next();
    for (String slip : List.of("tNUON", "rnsbj", "aagr0", "fplural", "/cel s", "s_")) {
      browser.press(HOME, ARROW_RIGHT, slip, ENTER);
      browser.await("#prompt .advice", "Pick one");
      type(ESCAPE);
    }
    browser.click("#diagram .cell:not(:has(.asked)) .form");
    browser.press("y");
    browser.await("#hint", "no question");
    assertThat(client.next()).isEqualTo(before);

    browser.press(HOME, "s_", ARROW_UP, ENTER);
    browser.await("#banner", "needs a roleset");
    type(ARROW_RIGHT, "tNUON", ARROW_DOWN, ENTER);
    type("fperson=3 Number=Plur", ENTER);
    assertThat(client.next().at("/draft/words/1").toString())
        .contains("\"NOUN\"", "\"Number=Plur|Person=3\"");
  }

  @Test
  void anEditThatCannotWaitIsTurnedDownAloud() {
    open("Wash cells twice . Spin the tubes .");
    bench.close();
    browser.press("wSpin", ENTER, "S");
    browser.await("#banner", "does not answer");
    browser.press("t");
    browser.await("#hint", "not saved yet");
    assertThat(browser.texts("#prompt")).isEmpty();
    serve(Fixtures.tokens("Wash cells twice . Spin the tubes ."));
    saved();
    assertThat(browser.texts(FORMS)).hasSize(4);
  }

  @Test
  void aDragScrollsAndSetsAHeadOnlyInTheDiagram() {
    open("Wash cells twice" + " , then spin the tubes in warm buffer".repeat(12) + " .");
    browser.drag(word(3, ".form"), "#frames [data-id='1']");
    browser.script("document.getElementById('work').style.maxHeight = '300px'");
    browser.click(word(3, ".form"));
    browser
        .actions()
        .clickAndHold(browser.element(word(3, ".form")))
        .moveToElement(browser.element("#remarks"))
        .perform();
    Fixtures.await(
        () -> (Boolean) browser.script("return document.getElementById('sheet').scrollTop > 300"));
    browser.actions().release().perform();
    saved();
    assertThat(bench.sentences.count("round IS NOT NULL")).isZero();
  }

  @Test
  void progressGivesTheGainOfTheRoundInUse() {
    open(SENTENCE);
    client.post("import?test=true", Corpus.toString(Fixtures.GOLD.subList(0, 12), Format.CONLLU));
    for (int i = 12; i < 14; i++) {
      client.post("import", Corpus.toString(Fixtures.GOLD.subList(i, i + 1), Format.CONLLU));
      client.settle();
    }
    browser.press("2");
    browser.await("figure", "since the start for round 2");
    Fixtures.await(() -> !client.get("progress").get("scoring").asBoolean());
    browser.script("document.getElementById('use-1').click()");
    browser.await("figure", "since the start for round 1");
    browser.await("#in-use", "round 1");
  }

  @Test
  void reviewKeepsItsPlace() {
    open(SENTENCE);
    String tree = "1\tw%d\t_\t_\t_\t_\t0\troot\t_\t_\n\n";
    client.post(
        "import?name=a.conllu&test=true",
        IntStream.range(0, 99).mapToObj(tree::formatted).collect(Collectors.joining()));
    browser.press("3");
    browser.click("#hits > button:last-child");
    browser.await("#hits", "Newer");
    List<String> page = browser.texts(".hit");
    browser.click(".hit:nth-of-type(45)");
    browser.await("#reason", "Held out");
    browser.press("o");
    browser.await("#hint", "measures the model");
    browser.press("3");
    browser.await(".hit", "");
    assertThat(browser.texts(".hit")).isEqualTo(page);
    assertThat(browser.script("return document.getElementById('views').scrollTop > 500"))
        .isEqualTo(true);
  }

  /** Firefox's driver reports the browser's own error page as a failure. */
  private void reloadWithoutServer() {
    try {
      browser.driver.navigate().refresh();
    } catch (WebDriverException e) {
      assertThat(e).hasMessageContaining("neterror");
    }
    assertThat(browser.texts("#saved")).isEmpty();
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
