package dev.skyrepl.acceptance.act;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.skyrepl.acceptance.fixture.FixtureForm;
import dev.skyrepl.acceptance.fixture.TestFiles;
import dev.skyrepl.acceptance.fixture.WindowFinder;
import dev.skyrepl.acceptance.harness.ProcessControl;
import dev.skyrepl.acceptance.harness.ServerProcess;
import dev.skyrepl.acceptance.harness.TestDesktop;
import dev.skyrepl.protocol.Call;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/**
 * Tests that calls time out when a display server or the portal is unresponsive. The error message
 * identifies the expired timeout, so no test measures elapsed time.
 */
class DeadlineTest {
  private static final String BODY_TARGET = "element: {name: 'Body'}, ";
  private static final String FOREGROUND_OPTION = "delivery_mode: 'foreground', ";

  @AutoClose private static final TestDesktop sway = TestDesktop.startSway();

  @Test
  void unresponsivePortalTimesOutWithoutDelayedInput() {
    try (FixtureWindow editor = new FixtureWindow(sway, "editor");
        MinimalCompositor compositor = new MinimalCompositor(sway);
        ServerProcess server = compositor.startMcpServer()) {
      Path logFile = TestFiles.writeString(sway.getHome().getPath().resolve("portal.log"), "");
      String script =
          FixtureForm.FIXTURES_DIRECTORY.resolve("wayland/persistent-portal.py").toString();
      Process portal = sway.spawnProcess(script, logFile.toString(), "--hold");
      WindowFinder.awaitCondition().until(() -> TestFiles.readString(logFile).contains("ready"));
      server.runCellForText(
          "var window = await sky.wait_for({title: 'editor', timeout_ms: 60000})");
      WindowClient client = new WindowClient(server, "window");
      String request =
          client.buildCall(
              "set_value", BODY_TARGET + FOREGROUND_OPTION + "value: 'late', timeout_ms: 2000");

      // The cell's timeout is below the call's hard limit, so only timeout_ms can abort it.
      String errorSummary =
          server
              .runCell(
                  "await " + request + ".catch((e) => [e.code, e.sent, e.message].join())", 25_000)
              .text();
      WindowFinder.awaitCondition().until(() -> TestFiles.readString(logFile).contains("dialog"));
      ProcessControl.sendSignal(portal.toHandle(), "USR1");
      client.callMethod("set_value", BODY_TARGET + FOREGROUND_OPTION + "value: 'next'");

      assertThat(errorSummary).startsWith("not_responding,no,").contains("remote control");
      editor.awaitEvent("change", "Body", "next");
      assertThat(editor.readEventValues("change", "Body"))
          .noneMatch(value -> value.contains("late"));
      portal.destroy();
    }
  }

  @Test
  void hungXwaylandLeavesNativeWindowsUsable() {
    try (FixtureWindow x11Window = new FixtureWindow(sway, "canvas", "GDK_BACKEND", "x11");
        FixtureWindow editor = new FixtureWindow(sway, "editor");
        ServerProcess connectedServer = startServer(sway);
        ServerProcess unconnectedServer = startServer(sway)) {
      WindowClient x11Client = new WindowClient(connectedServer, x11Window.getWindowExpression());
      x11Client.readTree();

      try (var suspension = suspendProcess("Xwayland", sway.getEnvironment().get("DISPLAY"))) {
        for (ServerProcess server : new ServerProcess[] {connectedServer, unconnectedServer}) {
          assertThat(
                  server
                      .evaluateJson("sky.list_windows({timeout_ms: 0})")
                      .findValuesAsText("title"))
              .contains("canvas", "editor");
          new WindowClient(server, editor.getWindowExpression())
              .callMethod("type_text", BODY_TARGET + FOREGROUND_OPTION + "text: 'a'");
          assertThat(
                  new WindowClient(server, x11Window.getWindowExpression())
                      .assertRefused(
                          "click", FOREGROUND_OPTION + "x: 50, y: 50", "not_responding", "no"))
              .contains("did not answer");
        }
        editor.awaitEvent("change", "Body", "aa");
      }

      x11Client.callMethod("click", FOREGROUND_OPTION + "x: 50, y: 50");
      WindowFinder.awaitCondition()
          .until(() -> !x11Window.readEventValues("button-release", "").isEmpty());
      assertThat(x11Window.readEventValues("button-press", "")).hasSize(1);
    }
  }

  @Test
  void callTimesOutOnHungCompositor() {
    try (ServerProcess server = startServer(sway)) {
      server.runCellForText("await sky.list_windows()");

      Path config = Path.of(sway.getEnvironment().get("WAYLAND_DISPLAY")).resolveSibling("config");
      try (var suspension = suspendProcess("sway", config.toString())) {
        assertTimedOut(server.evaluateError("sky.list_windows({timeout_ms: 0})"), "Sway");
      }

      server.runCellForText("await sky.list_windows()");
    }
  }

  @Test
  void callsTimeOutOnHungXServerAndKeymapIsRestoredOnResume() {
    try (TestDesktop desktop = TestDesktop.start();
        FixtureWindow editor = new FixtureWindow(desktop, "editor");
        ServerProcess server = startServer(desktop)) {
      WindowClient client = new WindowClient(server, editor.getWindowExpression());
      client.awaitElement("{name: 'Body'}");
      String request =
          client.buildCall("type_text", BODY_TARGET + "text: 'αβγ'.repeat(3000), timeout_ms: 2000");
      var typingFuture =
          server.startCell("await " + request + ".catch((e) => [e.code, e.sent].join())");
      WindowFinder.awaitCondition()
          .until(() -> !editor.readEventValues("change", "Body").isEmpty());

      try (var suspension = suspendProcess("Xvfb", desktop.getEnvironment().get("XAUTHORITY"))) {
        assertThat(ProcessControl.awaitResult(typingFuture).text())
            .matches("not_responding,(yes|unknown)");
        // Either the response timeout or the display watchdog reports the hang.
        assertTimedOut(
            server.evaluateError(client.buildCall("press_key", "key: 'x', timeout_ms: 0")),
            "(X|display) server");
        assertThat(
                desktop
                    .getHome()
                    .runCli("run", "-e", "await sky.list_windows({timeout_ms: 0})")
                    .stderr())
            .contains("not_responding")
            .containsPattern("(X|display) server");
      }

      WindowFinder.awaitCondition()
          .until(() -> !desktop.runCommand("xmodmap", "-pke").contains("Greek_alpha"));
      client.callMethod("set_value", BODY_TARGET + "value: 'resumed'");
      editor.awaitEvent("change", "Body", "resumed");
      assertThat(editor.readEventValues("change", "Body")).noneMatch(value -> value.contains("x"));
    }
  }

  private static ServerProcess startServer(TestDesktop desktop) {
    return desktop.startMcpServer("--allow-app", "*", "--allow-foreground");
  }

  private static void assertTimedOut(JsonNode error, String expectedPeerRegex) {
    assertThat(error.path("code").asText()).isEqualTo("not_responding");
    assertThat(error.path("sent").asText()).isEqualTo("no");
    assertThat(error.path("message").asText())
        .containsPattern(expectedPeerRegex)
        .contains("did not answer");
  }

  /**
   * Suspends the test's process with {@code executable} and {@code argument} until the result is
   * closed.
   */
  private static Call.Registration suspendProcess(String executable, String argument) {
    Pattern commandLine =
        Pattern.compile("(\\S*/)?" + executable + " (.* )?" + Pattern.quote(argument) + "( .*)?");
    List<ProcessHandle> matches =
        ProcessHandle.allProcesses()
            .filter(
                process -> commandLine.matcher(process.info().commandLine().orElse("")).matches())
            .toList();
    assertThat(matches).hasSize(1);
    ProcessControl.sendSignal(matches.getFirst(), "STOP");
    return () -> ProcessControl.sendSignal(matches.getFirst(), "CONT");
  }
}
