package dev.graft.workbench;

/** The workbench's page in Chromium. */
class ChromiumPageTest extends PageTests {
  @Override
  Browser launch() {
    return Browser.chromium();
  }
}
