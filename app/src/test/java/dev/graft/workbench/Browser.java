package dev.graft.workbench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.commons.io.FileUtils;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.firefox.FirefoxDriver;
import org.openqa.selenium.firefox.FirefoxOptions;
import org.openqa.selenium.firefox.GeckoDriverService;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.remote.RemoteWebDriver;

/**
 * One of the system's browsers, without a window. Without it, a test is skipped; in CI, it fails.
 */
final class Browser implements AutoCloseable {
  final RemoteWebDriver driver;
  private final Path downloads;

  private Browser(Function<String, RemoteWebDriver> launcher) {
    try {
      downloads = Files.createTempDirectory("downloads");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    driver = launcher.apply(downloads.toString());
  }

  static Browser firefox() {
    FirefoxOptions options =
        new FirefoxOptions()
            .setBinary(find("firefox-esr", "firefox").toPath())
            .addArguments("--headless", "--width=1366", "--height=850")
            .addPreference("browser.download.folderList", 2)
            .addPreference("browser.download.alwaysOpenPanel", false);
    GeckoDriverService service =
        new GeckoDriverService.Builder().usingDriverExecutable(find("geckodriver")).build();
    return new Browser(
        folder ->
            new FirefoxDriver(service, options.addPreference("browser.download.dir", folder)));
  }

  static Browser chromium() {
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(find("chromium", "chromium-browser"))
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
    ChromeDriverService service =
        new ChromeDriverService.Builder().usingDriverExecutable(find("chromedriver")).build();
    return new Browser(
        folder -> {
          ChromeDriver driver = new ChromeDriver(service, options);
          driver.executeCdpCommand(
              "Browser.setDownloadBehavior", Map.of("behavior", "allow", "downloadPath", folder));
          return driver;
        });
  }

  private static File find(String... names) {
    Optional<File> found =
        Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
            .flatMap(folder -> Arrays.stream(names).map(name -> new File(folder, name)))
            .filter(File::canExecute)
            .findFirst();
    String message = "the browser tests need " + names[0] + " on the PATH";
    assertThat(found.isPresent() || System.getenv("CI") == null).as(message).isTrue();
    assumeTrue(found.isPresent(), message);
    return found.get();
  }

  /** A download, once it is whole. */
  Path downloaded(String name) {
    File file = downloads.resolve(name).toFile();
    Fixtures.await(() -> file.length() > 0);
    return file.toPath();
  }

  Object script(String code, Object... arguments) {
    return driver.executeScript(code, arguments);
  }

  Actions actions() {
    return new Actions(driver, Duration.ZERO);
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
    actions().sendKeys(keys).perform();
  }

  void click(String selector) {
    element(selector).click();
  }

  void drag(String from, String to) {
    actions().dragAndDrop(element(from), element(to)).perform();
  }

  @Override
  public void close() {
    driver.quit();
    FileUtils.deleteQuietly(downloads.toFile());
  }
}
