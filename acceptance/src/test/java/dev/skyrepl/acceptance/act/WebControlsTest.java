package dev.skyrepl.acceptance.act;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skyrepl.acceptance.fixture.FixtureForm;
import dev.skyrepl.acceptance.fixture.TestFiles;
import dev.skyrepl.acceptance.fixture.Toolkit;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

/**
 * Tests web controls outside the action matrix in background mode, against the page's event log.
 */
class WebControlsTest {
  abstract static class BrowserTestBase extends SharedDesktopTestBase {
    private final FixtureForm page;
    private final WindowClient client;

    BrowserTestBase(Toolkit browser) {
      page =
          FixtureForm.of(desktop, browser)
              .withHtml(
                  TestFiles.readString(FixtureForm.FIXTURES_DIRECTORY.resolve("act/controls.html")))
              .start();
      client = createClient(page.getWindowExpression(), "Editor");
    }

    @AfterAll
    void closeBrowser() {
      page.close();
    }

    private void setValueAndVerify(String name, String value, String expectedValue) {
      client.assertConfirmed(
          "set_value",
          "element: {name: '%s'}, value: %s".formatted(name, WindowClient.quoteString(value)));
      page.awaitEvent("change", name, expectedValue);
    }

    @Test
    void acceptsDateAndTimeInIsoOrDisplayFormat() {
      setValueAndVerify("Born", "2027-03-04", "2027-03-04");
      setValueAndVerify("Born", "12/25/1999", "1999-12-25");
      assertThat(client.readTree()).contains("Born Value: 12/25/1999");
      client.assertRefused(
          "set_value", "element: {name: 'Born'}, value: '2027-02-30'", "invalid_argument", "no");
      setValueAndVerify("Born", "", "");
      setValueAndVerify("Start", "2024-02-29T00:05", "2024-02-29T00:05");
      client.assertConfirmed("type_text", "element: {name: 'Alarm'}, text: '13:45'");
      page.awaitEvent("change", "Alarm", "13:45");
    }

    @Test
    void selectsOptionAtAnyListIndex() {
      setValueAndVerify("Country", "Land 200", "Land 200");
      setValueAndVerify("Country", "Land 3", "Land 3");
      setValueAndVerify("Country", "Atlantis", "Atlantis");

      client.assertConfirmed("click", "element: {role: 'combo box', name: 'Country'}");
      client.assertConfirmed("click", "element: {name: 'Land 100'}");

      page.awaitEvent("change", "Country", "Land 100");
      assertThat(page.readEventValues("change", "Country"))
          .containsExactly("Land 200", "Land 3", "Atlantis", "Land 100");
    }

    @Test
    void selectsAndReplacesTextInRichEditor() {
      client.assertConfirmed("select_text", "element: {name: 'Editor'}, text: 'ou'");
      client.assertConfirmed("type_text", "text: 'ai'");
      page.awaitEvent("change", "Editor", "One two threeSee fair");
      setValueAndVerify("Editor", "new", "new");
      setValueAndVerify("Editor", "", "");
    }

    @Test
    void hoverMenuStaysOpenForClick() {
      client.callMethod("move", "element: {name: 'Products'}");
      client.callMethod("click", "element: {role: 'link', name: 'Prices'}");

      page.awaitEvent("change", "Menu", "Prices");
    }

    @Test
    void dragsAndDropsCardInForeground() {
      String dragArguments = "from: {element: {name: 'Card'}}, to: {element: {name: 'Bin'}}";
      client.assertRefused("drag", dragArguments, "background_unavailable", "yes");

      client.callMethod("drag", dragArguments + FOREGROUND_OPTION);

      page.awaitEvent("change", "Bin", "card");
      assertThat(page.readEventValues("change", "Bin")).hasSize(1);
    }

    @Test
    void acceptsBrowserConfirmDialogImmediately() {
      server.runCellForText(
          "await %s; await %s"
              .formatted(
                  client.buildCall("click", "element: {name: 'Ask'}"),
                  client.buildCall(
                      "click", "element: {role: 'button', name: 'OK'}, timeout_ms: 25000")));

      page.awaitEvent("change", "Ask", true);
    }

    @Test
    void fileChooserReceivesCompleteTypedPath() {
      Path file = TestFiles.writeString(desktop.getHome().getPath().resolve("report.txt"), "text");
      client.callMethod("click", "element: {role: 'button', name: /^Upload/}");
      client.awaitElement("{role: 'button', name: 'Cancel'}");

      client.assertConfirmed("type_text", "text: " + WindowClient.quoteString(file.toString()));
      client.callMethod("press_key", "key: 'Return'");

      page.awaitEvent("change", "Upload", "report.txt");
    }
  }

  @Nested
  class Chromium extends BrowserTestBase {
    Chromium() {
      super(Toolkit.CHROMIUM);
    }
  }

  @Nested
  class Firefox extends BrowserTestBase {
    Firefox() {
      super(Toolkit.FIREFOX);
    }
  }
}
