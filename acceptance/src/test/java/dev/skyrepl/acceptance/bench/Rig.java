package dev.skyrepl.acceptance.bench;

import dev.skyrepl.acceptance.fixture.FixtureForm;
import dev.skyrepl.acceptance.harness.ServerProcess;
import dev.skyrepl.acceptance.harness.TestDesktop;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a group works with. Each part starts on first use, and ends with the group. */
final class Rig implements AutoCloseable {
  private final TestDesktop desktop;
  private final List<Table> tables = new ArrayList<>();
  private @Nullable ServerProcess server;
  private @Nullable LinePeer pyatspi;
  private @Nullable Cua cua;

  Rig() {
    this(TestDesktop.start());
  }

  Rig(TestDesktop desktop) {
    this.desktop = desktop;
  }

  TestDesktop desktop() {
    return desktop;
  }

  /** {@code sky-repl mcp} with its default settings, and every app and the foreground allowed. */
  ServerProcess server() {
    if (server == null) {
      server = desktop.startMcpServer("--allow-app", "*", "--allow-foreground");
    }
    return server;
  }

  LinePeer pyatspi() {
    if (pyatspi == null) {
      pyatspi =
          new LinePeer(
              desktop, desktop.buildCommand(FixtureForm.FIXTURES_DIRECTORY.resolve("bench/pyatspi-peer.py").toString()));
    }
    return pyatspi;
  }

  /** Empty where cua-driver is not installed. */
  Optional<Cua> cua() {
    if (cua == null && Cua.isInstalled()) {
      cua = Cua.start(desktop);
    }
    return Optional.ofNullable(cua);
  }

  /** A table that is printed when the group ends, also if it fails. */
  Table table(String title, String... headings) {
    Table table = new Table(title, headings);
    tables.add(table);
    return table;
  }

  @Override
  public void close() {
    tables.forEach(System.out::println);
    desktop.close();
  }
}
