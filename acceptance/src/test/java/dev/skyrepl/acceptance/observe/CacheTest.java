package dev.skyrepl.acceptance.observe;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skyrepl.acceptance.fixture.DocumentGenerator;
import dev.skyrepl.acceptance.fixture.FixtureForm;
import dev.skyrepl.acceptance.fixture.TestFiles;
import dev.skyrepl.acceptance.fixture.Toolkit;
import dev.skyrepl.acceptance.fixture.WindowFinder;
import dev.skyrepl.acceptance.harness.ServerProcess;
import dev.skyrepl.acceptance.harness.TestDesktop;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Tests that a cached tree equals a full read after external changes to the window. */
class CacheTest {
  private static final int STEP_COUNT = Integer.getInteger("sky.cacheSteps", 12);

  @AutoClose static TestDesktop desktop = TestDesktop.start();
  static ServerProcess server;

  /** Performs the full reads, which on {@code server} would refresh the cache under test. */
  static ServerProcess referenceServer;

  @BeforeAll
  static void startServer() {
    server = desktop.startMcpServer("--allow-app", "*");
    referenceServer = desktop.startMcpServer("--allow-app", "*");
  }

  @ParameterizedTest
  @EnumSource(names = {"GTK3", "GTK4", "QT5", "CHROMIUM"})
  void cachedReadEqualsFullReadAfterRandomChanges(Toolkit toolkit) {
    Random random = new Random(toolkit.name().hashCode());
    Set<String> distinctTrees = new HashSet<>();
    try (FixtureForm form = FixtureForm.start(desktop, toolkit)) {
      WindowDriver window = WindowDriver.of(desktop, server, form);
      for (int step = 0; step < STEP_COUNT; step++) {
        window.readTree();
        applyChange(window, step < 6 ? step : random.nextInt(6), random);
        // The app may still be updating, so the comparison is retried until the tree is stable.
        distinctTrees.add(awaitMatchingTrees(window));
      }
    }
    assertThat(distinctTrees).as("distinct trees").hasSizeGreaterThan(STEP_COUNT / 3);
  }

  @Test
  void cachedReadEqualsFullReadForAnimatedWindow() {
    Process widgetFactory = desktop.spawnProcess("gtk3-widget-factory");
    long windowId = WindowFinder.awaitWindow(desktop, "^gtk3-widget-factory$");
    WindowDriver window = WindowDriver.attachAndAwaitElement(desktop, server, windowId, "Page 2");
    Set<String> distinctTrees = new HashSet<>();
    for (String name :
        List.of("checkbutton", "togglebutton", "page 2", "Page 2", "Page 1", "radiobutton")) {
      window.readTree();
      window.activateAndClick("{name: /^%s$/, state: 'enabled', nth: 0}".formatted(name), 1);
      distinctTrees.add(awaitMatchingTrees(window));
    }
    assertThat(distinctTrees).hasSizeGreaterThan(3);
    WindowFinder.killAndAwaitClose(desktop, widgetFactory, windowId);
  }

  @Test
  void cachedReadEqualsFullReadForSpreadsheet() {
    Path spreadsheetFile =
        TestFiles.writeString(
            desktop.getHome().getPath().resolve("rows.fods"),
            DocumentGenerator.generateSpreadsheet(200));
    Process officeProcess =
        desktop.spawnProcess("soffice", "--nologo", "--norestore", spreadsheetFile.toString());
    long windowId = WindowFinder.awaitWindow(desktop, "^rows.fods");
    WindowDriver window = WindowDriver.attachAndAwaitElement(desktop, server, windowId, "B2");
    window.activateAndClick("{role: 'cell', name: 'B2'}", 1);
    for (String[] step :
        new String[][] {
          {"key n e w Return", "cell B2 Value: new"},
          {"key ctrl+b", "toggle button (pressed) Bold"},
          {"key Next", "cell A60 Value: Order 60"},
          {"key ctrl+Home", "cell (focused) A1 Value: Order 1"}
        }) {
      window.runXdotool(step[0]);
      WindowFinder.awaitCondition()
          .untilAsserted(() -> assertThat(awaitMatchingTrees(window)).contains(step[1]));
    }
    assertThat(window.readTree()).containsOnlyOnce("menu bar");
    WindowFinder.killAndAwaitClose(desktop, officeProcess, windowId);
  }

  private static String awaitMatchingTrees(WindowDriver window) {
    WindowDriver referenceWindow = new WindowDriver(desktop, referenceServer, window.windowId());
    String[] matchedTree = {""};
    WindowFinder.awaitCondition()
        .untilAsserted(
            () -> {
              String expectedTree = readNormalizedTree(referenceWindow, "fresh: true");
              assertThat(readNormalizedTree(window, "")).isEqualTo(expectedTree);
              assertThat(readNormalizedTree(referenceWindow, "fresh: true"))
                  .isEqualTo(expectedTree);
              matchedTree[0] = expectedTree;
            });
    return matchedTree[0];
  }

  /**
   * Returns the tree without indexes and progress values, which differ between reads, followed by
   * the bounds of the first list item, which change on scroll.
   */
  private static String readNormalizedTree(WindowDriver window, String options) {
    String tree =
        window
            .readTree(options)
            .replaceAll("(\t|element is )\\d+ ", "$1")
            .replaceAll("progress bar.*", "");
    return tree.contains("\tlist item")
        ? tree + window.awaitElement("{role: 'list item', nth: 0}").path("bounds")
        : tree;
  }

  private static void applyChange(WindowDriver window, int changeType, Random random) {
    switch (changeType) {
      case 0 -> {
        window.activateAndClick("{role: 'text field', name: 'Name'}", 1);
        window.runXdotool("type w" + random.nextInt(100));
      }
      case 1 -> window.activateAndClick("{name: 'Wrap'}", 1);
      case 2 ->
          window.activateAndClick("{role: 'list', name: 'Items'}", random.nextInt(4) == 0 ? 4 : 5);
      case 3 ->
          window.runXdotool(
              "windowsize WINDOW %d %d"
                  .formatted(800 + random.nextInt(200), 640 + random.nextInt(120)));
      case 4 ->
          window.activateAndClick(
              "{role: 'tab', name: '%s'}".formatted(random.nextBoolean() ? "General" : "Advanced"),
              1);
      default -> {
        window.activateAndClick("{role: 'slider'}", 1);
        window.runXdotool("key Right");
      }
    }
  }
}
