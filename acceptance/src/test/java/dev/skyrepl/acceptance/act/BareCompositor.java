package dev.skyrepl.acceptance.act;

import dev.skyrepl.acceptance.fixture.FixtureForm;
import dev.skyrepl.acceptance.fixture.WindowFinder;
import dev.skyrepl.acceptance.harness.ServerProcess;
import dev.skyrepl.acceptance.harness.TestDesktop;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** Until it is closed, programs that start on the desktop find a compositor that offers nothing. */
final class BareCompositor implements AutoCloseable {
  private final TestDesktop desktop;
  private final Map<String, String> before;
  private final Process process;

  BareCompositor(TestDesktop desktop) {
    this.desktop = desktop;
    before = Map.copyOf(desktop.getEnvironment());
    Path socket = desktop.getHome().getPath().resolve("bare");
    process = desktop.spawnProcess(FixtureForm.FIXTURES_DIRECTORY.resolve("wayland/bare.py").toString(), socket.toString());
    WindowFinder.awaitCondition().until(() -> Files.exists(socket));
    desktop.getEnvironment().put("WAYLAND_DISPLAY", socket.toString());
    desktop.getEnvironment().remove("SWAYSOCK");
  }

  ServerProcess mcp() {
    return desktop.startMcpServer("--allow-app", "*", "--allow-foreground");
  }

  String doctor() {
    return desktop.getHome().runCli("doctor").requireSuccess();
  }

  @Override
  public void close() {
    desktop.getEnvironment().putAll(before);
    process.destroy();
  }
}
