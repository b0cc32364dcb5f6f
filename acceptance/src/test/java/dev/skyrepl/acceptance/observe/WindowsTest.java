package dev.skyrepl.acceptance.observe;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.skyrepl.acceptance.fixture.FixtureForm;
import dev.skyrepl.acceptance.fixture.Toolkit;
import dev.skyrepl.acceptance.fixture.WindowFinder;
import dev.skyrepl.acceptance.harness.ServerProcess;
import dev.skyrepl.acceptance.harness.TestDesktop;
import java.awt.image.BufferedImage;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Finding a window's own tree and pixels, wherever it is and however it is drawn. */
class WindowsTest {
  @AutoClose static TestDesktop desktop = TestDesktop.start();
  static ServerProcess server;

  @BeforeAll
  static void startServer() {
    server = desktop.startMcpServer("--allow-app", "*");
  }

  @Test
  void windowsWithOneTitleEachGetTheirOwnTree() throws IOException {
    Process twins =
        desktop.spawnProcess(
            desktop
                .buildCommand(FixtureForm.FIXTURES_DIRECTORY.resolve("gtk3-twins.py").toString())
                .redirectOutput(ProcessBuilder.Redirect.PIPE));
    try (BufferedReader printed = twins.inputReader(UTF_8)) {
      List<String[]> made = printed.lines().limit(3).map(line -> line.split(" ", 2)).toList();
      WindowFinder.awaitCondition()
          .until(
              () ->
                  server.evaluateJson("sky.list_windows()").findValuesAsText("title").stream()
                          .filter("Twin"::equals)
                          .count()
                      == 3);
      for (String[] twin : made.reversed()) {
        View view = new View(desktop, server, Long.parseLong(twin[0]));
        assertThat(view.await("{role: 'text'}").path("name").asText()).isEqualTo(twin[1]);
      }
    } finally {
      twins.destroy();
    }
  }

  @Test
  void aSandboxedAppIsFoundBehindItsBusProxyAndWithoutAPidOfItsOwn() {
    String bus = View.busAddress(desktop);
    Path socket = desktop.getHome().getPath().resolve("proxy");
    Process proxy = desktop.spawnProcess("xdg-dbus-proxy", bus, socket.toString());
    WindowFinder.awaitCondition().until(() -> Files.exists(socket));
    try (FixtureForm form =
        FixtureForm.of(desktop, Toolkit.GTK4).withEnvironmentVariable("AT_SPI_BUS_ADDRESS", "unix:path=" + socket).start()) {
      desktop.runCommand("xprop", "-id", Long.toString(form.getWindowId()), "-remove", "_NET_WM_PID");
      assertThat(View.of(desktop, server, form).lines()).contains("button Count");
    } finally {
      proxy.destroy();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "GTK3, GDK_SCALE, 2, 0",
    "GTK3, GDK_SCALE, 2, 1",
    "GTK4, GDK_SCALE, 2, 0",
    "GTK4, GDK_SCALE, 2, 1",
    "QT5, QT_SCALE_FACTOR, 1.5, 0",
    "QT6, QT_SCALE_FACTOR, 1.12, 0"
  })
  void boundsAreWhereTheButtonIsAtAnyScaleAndDecoration(
      Toolkit toolkit, String variable, String scale, String ownDecoration) {
    try (FixtureForm form =
        FixtureForm.of(desktop, toolkit).withEnvironmentVariable(variable, scale).withEnvironmentVariable("GTK_CSD", ownDecoration).start()) {
      View view = View.of(desktop, server, form);
      view.xdotool("windowmove --sync WINDOW 40 30");
      view.click("{name: 'Refresh'}", 1);
      form.awaitEvent("click", "Refresh");

      // The check box is the only thing that changes in the picture, so that is where it shows.
      view.click("{name: 'Wrap'}", 1);
      JsonNode bounds = view.await("{name: 'Wrap', state: 'checked'}").path("bounds");
      WindowFinder.awaitCondition()
          .untilAsserted(
              () ->
                  assertThat(
                          count(view.pictures("").getFirst(), bounds, WindowsTest::isBlueOrBlack))
                      .isPositive());
    }
  }

  @Test
  void aLargeWindowIsPicturedSmallerInTheSameSpaceAsItsBounds() {
    try (FixtureForm form = FixtureForm.start(desktop, Toolkit.GTK3)) {
      View view = View.of(desktop, server, form);
      view.xdotool("windowmove WINDOW 0 0 windowsize --sync WINDOW 1900 900");
      WindowFinder.awaitCondition()
          .until(() -> view.await("{role: 'table'}").path("bounds").path("x").asInt() > 700);

      assertThat(view.pictures("").getFirst().getWidth()).isEqualTo(1568);
      JsonNode count = view.await("{name: 'Count'}").path("bounds");
      view.call(
          "click",
          "x: %d, y: %d"
              .formatted(
                  count.path("x").asInt() + count.path("width").asInt() / 2,
                  count.path("y").asInt() + count.path("height").asInt() / 2));
      form.awaitEvent("click", "Count", 1);
      assertThat(view.error("click", "x: 1600, y: 10").path("message").asText())
          .contains("outside the window", "1568 by 743");
    }
  }

  @Test
  void aCoveredWindowShowsNothingOfWhatCoversItAndMarksAreDrawn() {
    try (FixtureForm form = FixtureForm.start(desktop, Toolkit.QT5)) {
      View view = View.of(desktop, server, form);
      Process cover =
          desktop.spawnProcess(
              "xterm", "-T", "Cover", "-bg", "#ff0000", "-geometry", "400x100+0+0", "-e", "cat");
      try {
        WindowFinder.awaitWindow(desktop, "^Cover$");
        BufferedImage plain = view.pictures("").getFirst();
        JsonNode all = view.await("{role: 'window'}").path("bounds");
        JsonNode button = view.await("{name: 'Open Dialog'}").path("bounds");

        assertThat(count(plain, all, rgb -> rgb == 0xff0000)).isZero();
        assertThat(count(plain, button, WindowsTest::isBlueOrBlack)).isBetween(20L, 1000L);
        assertThat(count(plain, button, rgb -> rgb == 0xc4006e)).isZero();
        assertThat(count(view.pictures("marks: true").getFirst(), button, rgb -> rgb == 0xc4006e))
            .isGreaterThan(100);
      } finally {
        cover.destroy();
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"windowminimize --sync WINDOW, minimi", "set_desktop_for_window WINDOW 1, workspace"})
  void aWindowWithoutPixelsSaysWhy(String command, String reason) {
    try (FixtureForm form = FixtureForm.start(desktop, Toolkit.GTK3)) {
      View view = View.of(desktop, server, form);
      view.xdotool("set_num_desktops 2");
      view.xdotool(command);
      JsonNode state =
          WindowFinder.awaitCondition()
              .until(
                  () -> view.call("get_window_state", "include_text: true"),
                  seen -> seen.path("note").asText().contains(reason));

      assertThat(state.path("screenshots")).isEmpty();
      // The app hides its widgets some time after the window has gone, perhaps during a reading.
      WindowFinder.awaitCondition()
          .untilAsserted(
              () ->
                  assertThat(view.tree())
                      .containsAnyOf("button Count", "activate_window to restore it"));
      assertThat(view.error("get_window_state", "").path("message").asText()).contains(reason);
    }
  }

  @Test
  void aFrozenAppCostsOnlyItsOwnCalls() {
    try (FixtureForm frozen = FixtureForm.of(desktop, Toolkit.GTK3).withNewSession().start();
        FixtureForm other = FixtureForm.start(desktop, Toolkit.QT6)) {
      View view = View.of(desktop, server, frozen);
      desktop.runCommand("kill", "-STOP", Long.toString(frozen.getProcess().pid()));
      try {
        // The other app is read for the first time while the frozen one's call is waiting.
        JsonNode order =
            server.evaluateJson(
                """
                (async () => {
                  const order = [];
                  await Promise.all([%s.catch(e => order.push(e.code)), %s.then(() => order.push('read'))]);
                  return order;
                })()"""
                    .formatted(
                        view.expression("find", "element: {name: 'Count'}"),
                        new View(desktop, server, other.getWindowId())
                            .expression(
                                "wait_for", "element: {name: 'Count'}, timeout_ms: 20000")));
        assertThat(order)
            .extracting(JsonNode::asText)
            .containsExactlyInAnyOrder("not_responding", "read");
        assertThat(view.pictures("")).hasSize(1);
      } finally {
        desktop.runCommand("kill", "-CONT", Long.toString(frozen.getProcess().pid()));
      }
      assertThat(view.lines()).contains("button Count");
    }
  }

  /** Qt is no case here, since Qt 6.8 has a tree without any switch. */
  @ParameterizedTest
  @CsvSource({"SWING, ATK wrapper", "CHROMIUM, launch_app"})
  void anAppWithAccessibilityOffSaysWhatToDo(Toolkit toolkit, String cure) {
    try (ServerProcess allowed = desktop.startMcpServer("--allow-app", "*", "--allow-app", "SwingForm");
        FixtureForm form = FixtureForm.of(desktop, toolkit).withoutAccessibility().start()) {
      JsonNode accessibility = new View(desktop, allowed, form.getWindowId()).accessibility("");
      assertThat(accessibility.path("degraded").asText()).contains(cure);
      assertThat(accessibility.path("tree").asText()).contains(cure);
    }
  }

  @Test
  void theBoundsOfSwingMenuEntriesAreWhereTheyAreDrawn() {
    try (ServerProcess allowed = desktop.startMcpServer("--allow-app", "SwingForm", "--allow-foreground");
        FixtureForm form = FixtureForm.start(desktop, Toolkit.SWING)) {
      View view = View.of(desktop, allowed, form);
      view.click("{role: 'menu', name: 'File'}", 1);
      view.clickInPlace("{name: 'Export'}", 1);
      view.clickInPlace("{name: 'Text'}", 1);
      form.awaitEvent("menu", "Text");

      view.call("invoke_menu", "path: ['File', 'Save'], delivery_mode: 'foreground'");
      form.awaitEvent("menu", "Save");
      view.call("invoke_menu", "path: ['File', 'Export', 'PDF'], delivery_mode: 'foreground'");
      form.awaitEvent("menu", "PDF");
    }
  }

  @Test
  void qt5SurvivesTwoHundredReadingsAndIsNeverAskedForAllProperties() throws IOException {
    String bus = View.busAddress(desktop);
    Path heard = desktop.getHome().getPath().resolve("heard");
    Process monitor =
        desktop.spawnProcess(
            desktop
                .buildCommand(
                    "dbus-monitor",
                    "--address",
                    bus,
                    "--profile",
                    "member=GetAll",
                    "member=GetColumnHeader")
                .redirectOutput(heard.toFile()));
    try (FixtureForm form = FixtureForm.start(desktop, Toolkit.QT5)) {
      View view = View.of(desktop, server, form);
      server
          .runCell(
              "for (let i = 0; i < 200; i++) await "
                  + view.expression(
                      "get_window_state",
                      "fresh: true, include_text: true, include_screenshot: false"),
              150_000)
          .requireSuccess();

      assertThat(form.getProcess().isAlive()).isTrue();
      assertThat(Files.readString(heard)).contains("GetColumnHeader").doesNotContain("GetAll");
    } finally {
      monitor.destroy();
    }
  }

  private static boolean isBlueOrBlack(int rgb) {
    return (rgb >> 16) < 90;
  }

  private static long count(
      BufferedImage picture, JsonNode bounds, java.util.function.IntPredicate test) {
    int width = bounds.path("width").asInt();
    int[] pixels =
        picture.getRGB(
            bounds.path("x").asInt(),
            bounds.path("y").asInt(),
            width,
            bounds.path("height").asInt(),
            null,
            0,
            width);
    return Arrays.stream(pixels).map(argb -> argb & 0xffffff).filter(test).count();
  }
}
