package dev.graft.workbench;

/** The workbench's page in Firefox. */
class FirefoxPageTest extends PageTests {
  @Override
  Browser launch() {
    return Browser.firefox();
  }
}
