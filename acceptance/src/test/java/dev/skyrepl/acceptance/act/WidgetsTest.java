package dev.skyrepl.acceptance.act;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skyrepl.acceptance.fixture.TestFiles;
import dev.skyrepl.acceptance.fixture.WindowFinder;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests widgets outside the action matrix in background mode, against the app's event log. */
class WidgetsTest extends SharedDesktopTestBase {
  private FixtureWindow startFixture(String fixtureName) {
    return new FixtureWindow(desktop, fixtureName, "QT_LINUX_ACCESSIBILITY_ALWAYS_ON", "1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"expander", "gtk4"})
  void expanderExpandsExposesChildrenAndCollapses(String fixtureName) {
    try (FixtureWindow app = startFixture(fixtureName)) {
      WindowClient client = createClient(app, "More");

      client.assertConfirmed(
          "perform_secondary_action", "element: {name: 'More', nth: 0}, action: 'Expand'");
      client.awaitElement("{name: 'Inside'}");
      client.assertConfirmed(
          "perform_secondary_action", "element: {name: 'More', nth: 0}, action: 'Collapse'");

      assertThat(app.readEventValues("change", "More")).containsExactly("true", "false");
    }
  }

  @Test
  void invokesOffscreenMenuItem() {
    try (FixtureWindow app = startFixture("expander")) {
      WindowClient client = createClient(app, "More");

      client.assertConfirmed("invoke_menu", "path: ['Fonts', 'Font 95']");
      client.assertConfirmed("invoke_menu", "path: ['Fonts', 'Font 96']" + FOREGROUND_OPTION);

      app.awaitEvent("menu", "", "Font 96");
      assertThat(app.readEventValues("menu", "")).containsExactly("Font 95", "Font 96");
    }
  }

  @ParameterizedTest
  @CsvSource({"gtk4, More, foreground", "qt5, Weight, background"})
  void selectsOffscreenComboBoxOption(String fixtureName, String elementName, String deliveryMode) {
    try (FixtureWindow app = startFixture(fixtureName)) {
      WindowClient client = createClient(app, elementName);

      client.assertConfirmed(
          "set_value",
          "element: {role: 'combo box'}, value: 'Land 33', delivery_mode: '%s'"
              .formatted(deliveryMode));

      assertThat(app.readEventValues("change", "Land")).containsExactly("Land 33");
    }
  }

  @Test
  void dropsFileOnDirectoryInScrollableList() {
    Path directory = desktop.getHome().getPath().resolve("files");
    desktop.runCommand(
        "mkdir", "-p", directory + "/first", directory + "/second", directory + "/third");
    IntStream.range(100, 160)
        .forEach(number -> TestFiles.writeString(directory.resolve(number + ".txt"), ""));
    Process thunar = desktop.spawnProcess("thunar", directory.toString());
    long windowId = WindowFinder.awaitWindow(desktop, "^files ");
    WindowClient client = createClient("{id: " + windowId + "}", "View");
    client.assertRefused(
        "invoke_menu", "path: ['View', 'List View']", "background_unavailable", "no");
    client.callMethod("invoke_menu", "path: ['View', 'List View']" + FOREGROUND_OPTION);
    String fileTarget = "element: {role: 'cell', name: '102.txt'}";
    String dragOntoFileArguments =
        "from: {element: {role: 'cell', name: '100.txt'}}, to: {%s}".formatted(fileTarget);
    client.assertRefused("drag", dragOntoFileArguments, "background_unavailable", "no");
    assertThat(client.callForEffect("drag", dragOntoFileArguments + FOREGROUND_OPTION))
        .isNotEqualTo("confirmed");
    client.callMethod("click", fileTarget);

    client.callMethod(
        "drag",
        "from: {%s}, to: {element: {role: 'cell', name: 'third'}}".formatted(fileTarget)
            + FOREGROUND_OPTION);

    WindowFinder.awaitCondition()
        .untilAsserted(() -> assertThat(directory.resolve("third/102.txt")).exists());
    WindowFinder.killAndAwaitClose(desktop, thunar, windowId);
  }

  @ParameterizedTest
  @CsvSource({"Canvas, 50000, confirmed", "Editor, 0, unverifiable"})
  void scrollsChildlessQtViewThroughScrollBar(
      String name, int initialValue, String expectedEffect) {
    try (FixtureWindow app = startFixture("qt5")) {
      WindowClient client = createClient(app, "Weight");

      String effect =
          client.callForEffect(
              "scroll", "element: {name: '%s'}, direction: 'down'".formatted(name));

      assertThat(effect).isEqualTo(expectedEffect);
      assertThat(Integer.parseInt(app.readEventValues("change", name).getLast()))
          .isGreaterThan(initialValue);
    }
  }

  @Test
  void qtTreeRowKeepsIndexAndReleasesFocusToField() {
    try (FixtureWindow app = startFixture("qt5")) {
      WindowClient client = createClient(app, "Weight");
      String fruitTarget =
          "element_index: " + client.awaitElement("{role: 'cell', name: 'Fruit'}").path("index");

      client.assertConfirmed("perform_secondary_action", fruitTarget + ", action: 'Expand'");
      client.assertConfirmed("click", "element: {role: 'cell', name: 'Apple'}");
      client.assertConfirmed("click", fruitTarget);
      client.assertConfirmed("click", "element: {name: 'Weight'}");
      client.assertConfirmed("set_value", "element: {name: 'Weight'}, value: 2.5");

      assertThat(app.readEventValues("change", "Tree")).containsExactly("Fruit", "Apple", "Fruit");
      assertThat(app.readEventValues("change", "Weight")).containsExactly("2.5");
      assertThat(client.readTree()).contains("spin button (focused) Weight");
    }
  }
}
