package dev.skyrepl.acceptance.harness;

import dev.skyrepl.runtime.desktop.PrivateDesktop;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A simulated user desktop, which a server started on it uses as the current desktop. {@link
 * #close} terminates all its processes. Share one per test class with {@code @AutoClose}.
 */
public final class TestDesktop implements AutoCloseable {
  private static final String MALLOC_TUNABLES_VARIABLE = "GLIBC_TUNABLES";

  private final TestHome home = TestHome.create();
  private final Runnable shutdownAction;
  private @Nullable WaylandSession waylandSession;

  private TestDesktop(List<String> windowManager) {
    home.getEnvironment()
        .put(
            "XDG_DESKTOP_PORTAL_DIR",
            Checkout.ROOT.resolve("acceptance/fixtures/portals").toString());
    // Overwrites freed memory, so that a use-after-free triggered by a test crashes the X server.
    home.getEnvironment()
        .put(MALLOC_TUNABLES_VARIABLE, "glibc.malloc.tcache_count=0:glibc.malloc.perturb=165");
    PrivateDesktop desktop = new PrivateDesktop(Map.copyOf(home.getEnvironment()), windowManager);
    home.getEnvironment().putAll(desktop.getEnvironment());
    home.getEnvironment().remove(MALLOC_TUNABLES_VARIABLE);
    home.getEnvironment().put("XDG_CONFIG_HOME", home.getPath().resolve(".config").toString());
    shutdownAction = desktop::close;
  }

  private TestDesktop(Function<TestHome, WaylandSession> sessionFactory) {
    waylandSession = sessionFactory.apply(home);
    shutdownAction = waylandSession::close;
  }

  public static TestDesktop startSway() {
    return new TestDesktop(SwaySession::new);
  }

  public static TestDesktop startGnome(int scale) {
    return new TestDesktop(home -> new GnomeSession(home, scale));
  }

  /** Returns the Wayland session, or empty on X11. */
  public Optional<WaylandSession> getWaylandSession() {
    return Optional.ofNullable(waylandSession);
  }

  public Optional<SwaySession> getSwaySession() {
    return getWaylandSession().filter(SwaySession.class::isInstance).map(SwaySession.class::cast);
  }

  /** Starts an X11 desktop with the {@code windowManager} command line, by default openbox. */
  public static TestDesktop start(String... windowManager) {
    return new TestDesktop(windowManager.length == 0 ? List.of("openbox") : List.of(windowManager));
  }

  /** Returns the user environment of this desktop. */
  public TestHome getHome() {
    return home;
  }

  /** Returns the mutable environment for subsequently started processes. */
  public Map<String, String> getEnvironment() {
    return home.getEnvironment();
  }

  public ProcessBuilder buildCommand(String... command) {
    return home.buildCommand(command);
  }

  public Process spawnProcess(String... command) {
    return spawnProcess(buildCommand(command));
  }

  public Process spawnProcess(ProcessBuilder builder) {
    return home.spawnProcess(builder);
  }

  /** Runs {@code command}, asserts exit code 0, and returns its trimmed stdout. */
  public String runCommand(String... command) {
    return ProcessResult.of(buildCommand(command), "").requireSuccess().strip();
  }

  /** Starts {@code bin/sky-repl mcp} with {@code options}. */
  public ServerProcess startMcpServer(String... options) {
    return home.startMcpServer(options);
  }

  @Override
  public void close() {
    try (home) {
      try {
        home.terminateProcesses();
      } finally {
        shutdownAction.run();
      }
    }
  }
}
