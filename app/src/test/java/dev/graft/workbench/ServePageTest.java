package dev.graft.workbench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graft.pipeline.Model;
import dev.graft.serve.Access;
import dev.graft.serve.Server;
import java.net.InetAddress;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.support.ui.Select;

/** The page of {@code graft serve}, in the browser that the workbench's tests use. */
class ServePageTest {
  private static final String TOKEN = "0123456789abcdef";

  @Test
  void asksForTheTokenAndShowsTextAsText() {
    Access access = new Access(InetAddress.getLoopbackAddress(), TOKEN, false);
    Server.Limits limits = new Server.Limits(1, 1, 10_000);
    try (Browser browser = new Browser();
        Server server = new Server(Model.bundled(), List.of("en"), access, 0, limits, line -> {})) {
      browser.driver.get("http://127.0.0.1:" + server.port());
      browser.element("#text").sendKeys(" We saw <b>it</b>.");
      browser.click("#submit");
      browser.await("#status", "token");
      browser.element("#token").sendKeys(TOKEN + "\n");
      Fixtures.await(
          () -> !"0".equals(browser.element("#result img").getDomProperty("naturalWidth")));
      new Select(browser.element("#to")).selectByValue("pretty");
      browser.await("#result pre", "deny.01");
      assertThat(browser.texts("#result pre").get(0)).contains("<b>it</b>");
    }
  }
}
