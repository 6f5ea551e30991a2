package dev.graft.workbench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graft.pipeline.Model;
import dev.graft.serve.Access;
import dev.graft.serve.ModelServer;
import java.net.InetAddress;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.support.ui.Select;

/** The page of {@code graft serve}, in the browser that the workbench's tests use. */
class ServePageTest {
  private static final String TOKEN = "0123456789abcdef";

  private static Browser browser;
  private static ModelServer server;

  @BeforeAll
  static void start() {
    browser = Browser.chromium();
    Access access = new Access(InetAddress.getLoopbackAddress(), TOKEN, false);
    ModelServer.Limits limits = new ModelServer.Limits(1, 4, 1 << 20);
    server = new ModelServer(Model.bundled(), List.of("english"), access, 0, limits, line -> {});
    browser.driver.get("http://127.0.0.1:" + server.port());
    browser.await("#access", "needs an access token");
    browser.element("#token").sendKeys(TOKEN + "\n");
    browser.await("#model", "english, for English");
  }

  @AfterAll
  static void stop() {
    if (browser != null) {
      browser.close();
      server.close();
    }
  }

  /** The token outlives each reload. */
  @BeforeEach
  void reload() {
    browser.driver.navigate().refresh();
    browser.await("#model", "english");
  }

  private static void annotate(String text) {
    browser.script("document.getElementById('text').value = arguments[0]", text);
    browser.click("#submit");
  }

  @Test
  void showsTextAsText() {
    annotate("We saw <b>it</b>.");
    browser.await(".fact", "see.01");
    assertThat(String.join("", browser.texts(".form bdi"))).isEqualTo("Wesaw<b>it</b>.");
    new Select(browser.element("#to")).selectByValue("pretty");
    browser.await("#result pre", "<b>it</b>");
  }

  @Test
  void drawsOnlyWhatIsNearAndNoWiderThanTheWindow() {
    String sentence = "The court denied the motion" + ", and the clerk filed the order".repeat(8);
    annotate((sentence + ".\n\n").repeat(99) + "We left.");
    browser.await("#status", "100 sentences");
    browser.await(".diagram", "clerk");
    assertThat(browser.texts(".diagram")).hasSizeLessThan(10);
    assertThat(
            browser.script(
                "const e = document.getElementById('result'); return e.scrollWidth - e.clientWidth"))
        .isEqualTo(0L);
    browser.script("document.querySelector('article:last-child').scrollIntoView()");
    browser.await("article:last-child .diagram", "left");
  }

  @Test
  void saysWhatItMadeOfTheInput() {
    annotate(" \n");
    browser.await("#status", "no text");
    annotate("a, ".repeat(2600));
    browser.await("#warnings", "breaks were forced");
    annotate("1\tNew York\t_\t_\t_\t_\t_\t_\t_\t_\n2\tsleeps\t_\t_\t_\t_\t_\t_\t_\t_\n");
    browser.await(".form", "New York");
    annotate("<?xml version=\"1.0\"?><p>We left.</p>");
    browser.await("#status", "in the list");
    assertThat(browser.texts("#status").get(0)).doesNotContain("--");
  }

  @Test
  void downloadsTheTextAsItIsNow() throws Exception {
    new Select(browser.element("#to")).selectByValue("conllu");
    browser.await("#result pre", "denied");
    browser.element("#text").sendKeys(" We appealed.");
    browser.await("#status", "earlier text");
    browser.click("#download");
    assertThat(Files.readString(browser.downloaded("text.conllu"))).contains("appealed");
  }

  @Test
  void outlivesALateAnswerAndAProxysFailure() {
    // Each request now waits until the test lets it go, and is deaf to being cancelled.
    browser.script(
        "const real = fetch; window.held = [];"
            + "window.fetch = (path, init) => new Promise((resolve) => held.push((answer) => {"
            + "  const reply = answer ?? real(path, {...init, signal: null});"
            + "  resolve(reply); return reply; }));");
    annotate("We left.");
    annotate("They stayed.");
    browser.script("held[1]()");
    browser.await("#result", "stayed");
    browser.script(
        "return held[0]().then((r) => r.clone().text()).then(() => new Promise(requestAnimationFrame))");
    assertThat(browser.texts("article h2")).containsExactly("They stayed.");

    browser.click("#submit");
    browser.click("#cancel");
    browser.await("#status", "Cancelled");
    browser.click("#submit");
    browser.script("held[3](new Response('<html>', {status: 502, statusText: 'Bad Gateway'}))");
    browser.await("#status", "502 Bad Gateway");
  }
}
