package dev.graft.workbench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graft.pipeline.Model;
import dev.graft.stage.Training;
import dev.graft.workbench.run.WorkbenchOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;

/** A first visit to the facts view, in a real browser. */
class FactsPageTest {
  private static final String PARTS = "#card li bdi";

  @TempDir Path folder;
  private Browser browser;

  private static String word(int id) {
    return "#passage [data-word='" + id + "']";
  }

  private void expect(String... parts) {
    try {
      Fixtures.await(() -> browser.texts(PARTS).equals(List.of(parts)));
    } catch (AssertionError late) {
      assertThat(browser.texts(PARTS)).containsExactly(parts);
    }
    browser.await("#saved", "Saved");
    browser.element("#facts[aria-busy='false']");
  }

  @ParameterizedTest
  @ValueSource(strings = {"chromium", "firefox"})
  void fromAnEmptyProjectToADownload(String name) throws IOException {
    Path lease =
        Files.writeString(
            folder.resolve("lease.md"),
            FactsTest.LEASE + "\nWe pay <b>cash</b> &lt;img src=x&gt; daily.");
    WorkbenchOptions options = new WorkbenchOptions(20, 20, 100, null, Training.DEFAULT);
    try (Browser opened = name.equals("firefox") ? Browser.firefox() : Browser.chromium();
        Workbench bench = Workbench.open(folder.resolve("work"), Model.bundled(), options)) {
      browser = opened;
      Client client = new Client(bench.serve(0));
      browser.driver.get(client.address.toString());
      browser.await("#drop", "Drop documents");
      browser.driver.findElement(By.id("first-files")).sendKeys(lease.toString());
      browser.element("[data-verb='inspect']");
      client.settle();
      browser.element("#verbs").sendKeys("inspect", Keys.ENTER);
      browser.await("#guide", "Has Graft understood");
      expect("The landlord", "the flat", "if the roof leaks");
      assertThat(browser.texts("#edit").get(0)).doesNotContain("ARG", "nsubj", ".01");
      browser.await("#before", FactsTest.RENT);

      byMouse();
      byKeyboard();
      browser.press(Keys.ENTER);
      browser.await("#empty", "No fact that matters is left");
      assertThat(client.get("export?format=conllu").get("content").asText())
          .contains("Fact=Negated", "4:what_is_checked", "RoleSpan=4:7-10");

      browser.click("#results-tab");
      browser.await("#facts-rows", "<img src=x>");
      browser.element("#facts-q").sendKeys("landlord");
      Fixtures.await(() -> browser.texts("#facts-rows tr").size() == 1);
      client.settle();
      browser.click("#facts-download");
      assertThat(Files.readString(browser.downloaded("facts.csv")))
          .hasLineCount(2)
          .contains("what_is_checked");
      browser.await("#facts-rows", "confirmed");
      browser.click("#facts-rows td");
      browser.await("#card", "confirmed");
      assertThat(browser.texts("#banner")).isEmpty();
    }
  }

  private void byMouse() {
    browser.drag(word(1) + " .handle", word(2));
    expect("landlord", "the flat", "if the roof leaks");
    browser.drag(word(6) + " .handle", word(9));
    expect("landlord", "the flat if the roof", "leaks");
    browser.click("#do-undoFact");
    expect("landlord", "the flat", "if the roof leaks");
    browser.click("#card li:last-child .remove");
    expect("landlord", "the flat");
    browser.drag(word(7), word(10));
    browser.click("#prompt [data-value='when']");
    expect("landlord", "the flat", "if the roof leaks");
    assertThat(browser.texts("#card .chip")).endsWith("when");
  }

  private void byKeyboard() {
    browser.driver.navigate().refresh();
    expect("landlord", "the flat", "if the roof leaks");
    browser.press(Keys.ARROW_DOWN, "h");
    expect("The landlord", "the flat", "if the roof leaks");
    browser.press(Keys.ARROW_DOWN, Keys.DELETE);
    expect("The landlord", "if the roof leaks");
    browser
        .actions()
        .keyDown(Keys.SHIFT)
        .sendKeys(Keys.ARROW_LEFT)
        .keyUp(Keys.SHIFT)
        .sendKeys("a")
        .perform();
    browser.element("#prompt input").sendKeys("what is checked", Keys.ARROW_DOWN, Keys.ENTER);
    expect("The landlord", "the flat", "if the roof leaks");
    browser.press("n");
    browser.await("#card h2", "may not inspect");
  }
}
