package dev.graft.workbench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;

/** The system's Chromium, without a window. */
final class Browser implements AutoCloseable {
  final ChromeDriver driver;

  /** Without Chromium, skips the test; in CI, fails it. */
  Browser() {
    Optional<File> chromium = find("chromium").or(() -> find("chromium-browser"));
    Optional<File> chromedriver = find("chromedriver");
    boolean found = chromium.isPresent() && chromedriver.isPresent();
    String message = "the browser tests need chromium and chromedriver on the PATH";
    assertThat(found || System.getenv("CI") == null).as(message).isTrue();
    assumeTrue(found, message);
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(chromium.get())
            .addArguments(
                "--headless",
                "--window-size=1366,850",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync");
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox");
    }
    driver =
        new ChromeDriver(
            new ChromeDriverService.Builder().usingDriverExecutable(chromedriver.get()).build(),
            options);
  }

  private static Optional<File> find(String program) {
    return Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
        .map(folder -> new File(folder, program))
        .filter(File::canExecute)
        .findFirst();
  }

  /** The texts of the visible elements that match, read in one step, as the page redraws often. */
  @SuppressWarnings("unchecked")
  List<String> texts(String selector) {
    return (List<String>)
        driver.executeScript(
            "return [...document.querySelectorAll(arguments[0])]"
                + ".filter(e => e.checkVisibility()).map(e => e.textContent)",
            selector);
  }

  void await(String selector, String text) {
    try {
      Fixtures.await(() -> texts(selector).stream().anyMatch(own -> own.contains(text)));
    } catch (AssertionError e) {
      throw new AssertionError("no '" + text + "' in " + selector + " of " + texts("body"), e);
    }
  }

  WebElement element(String selector) {
    await(selector, "");
    return driver.findElement(By.cssSelector(selector));
  }

  void press(CharSequence... keys) {
    new Actions(driver).sendKeys(keys).perform();
  }

  void click(String selector) {
    element(selector).click();
  }

  void drag(String from, String to) {
    new Actions(driver).dragAndDrop(element(from), element(to)).perform();
  }

  @Override
  public void close() {
    driver.quit();
  }
}
