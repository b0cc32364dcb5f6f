package dev.skyrepl.runtime.doctor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.skyrepl.hooks.StateDirectory;
import dev.skyrepl.hooks.http.LoopbackServer;
import dev.skyrepl.hooks.http.Route;
import dev.skyrepl.protocol.Call;
import dev.skyrepl.protocol.Json;
import dev.skyrepl.protocol.Os;
import dev.skyrepl.protocol.pipe.CheckResult;
import dev.skyrepl.protocol.pipe.CheckResult.Status;
import dev.skyrepl.runtime.config.ConfigFile;
import dev.skyrepl.runtime.desktop.CurrentDesktop;
import dev.skyrepl.runtime.desktop.Display;
import dev.skyrepl.runtime.desktop.PrivateDesktop;
import dev.skyrepl.runtime.helper.HelperCommand;
import dev.skyrepl.runtime.kernel.Cell;
import dev.skyrepl.runtime.kernel.Desktop;
import dev.skyrepl.runtime.kernel.Kernel;
import dev.skyrepl.runtime.kernel.KernelOptions;
import dev.skyrepl.runtime.session.BuildInfo;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.Proxy;
import java.net.URI;
import java.net.URLConnection;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;

/** The checks of the runtime's own parts. Those of the desktop run in a helper. */
public final class Checks {
  private static final Duration TIME_FOR_A_CELL = Duration.ofSeconds(60);
  private static final String REINSTALL = "Run scripts/setup, or unpack the archive again.";

  private final Report report;
  private final Map<String, String> environment;

  public Checks(Report report, Map<String, String> environment) {
    this.report = report;
    this.environment = environment;
  }

  /** Tries the desktop that the environment names, or else a private one. */
  public void run(boolean onPrivateDesktop, boolean selfTest) {
    String java = Runtime.version() + " at " + System.getProperty("java.home");
    report.add(CheckResult.createOk("version", "sky-repl " + BuildInfo.getVersion() + " on Java " + java));
    check("config", Status.FAIL, "Mend that file, or move it away.", this::config);
    check(
        "endpoint",
        Status.FAIL,
        "Make %s yours alone, and allow connections to 127.0.0.1."
            .formatted(StateDirectory.ofCurrentUser().path()),
        Checks::endpoint);
    check("JavaScript", Status.FAIL, REINSTALL, Checks::javaScript);
    if (Os.CURRENT == Os.MAC) {
      Callable<String> refusal = () -> new CurrentDesktop(environment).environment().toString();
      check("desktop", Status.FAIL, "Run sky-repl on Linux or Windows to drive apps.", refusal);
      return;
    }
    if (!onPrivateDesktop) {
      probe(environment, selfTest);
      if (Os.isWindows()) {
        return;
      }
    }
    try (Display own = new PrivateDesktop(environment)) {
      boolean started =
          check(
              "private desktop",
              onPrivateDesktop ? Status.FAIL : Status.WARN,
              "Install xvfb, openbox, dbus, x11-utils and at-spi2-core, as Debian names them.",
              () -> "started, at " + own.environment().get("DISPLAY"));
      if (started && onPrivateDesktop) {
        probe(own.environment(), selfTest);
      }
    }
  }

  boolean check(String name, Status otherwise, String cure, Callable<String> probe) {
    try {
      report.add(CheckResult.createOk(name, probe.call()));
      return true;
    } catch (Exception e) {
      // The JDK's own file errors give only a path as their message.
      String cause = e instanceof FileSystemException ? null : e.getMessage();
      report.add(new CheckResult(name, otherwise, requireNonNullElse(cause, e.toString()), cure));
      return false;
    }
  }

  private String config() {
    ConfigFile file = ConfigFile.of(environment);
    file.read();
    return file.getPath() + (Files.exists(file.getPath()) ? " is valid" : " is absent, which is fine");
  }

  /** The way of {@code stop} and {@code hook}, to a server that is not announced to them. */
  private static String endpoint() throws IOException {
    String token = StateDirectory.ofCurrentUser().getOrCreateToken();
    Route route = new Route(List.of("GET"), 0, exchange -> exchange.sendResponse(200, Json.createObject()));
    try (LoopbackServer server = LoopbackServer.start(0, List.of(token), Map.of("/", route))) {
      URLConnection connection =
          URI.create("http://127.0.0.1:" + server.getPort() + "/")
              .toURL()
              .openConnection(Proxy.NO_PROXY);
      connection.setConnectTimeout(10_000);
      connection.setReadTimeout(10_000);
      connection.setRequestProperty("Authorization", "Bearer " + token);
      connection.getInputStream().close();
    }
    return "a request with your token was answered on loopback";
  }

  private static String javaScript() throws IOException {
    Path tmp = Files.createTempDirectory("sky-repl-");
    KernelOptions options = new KernelOptions(tmp, List.of(), List.of(), List.of(), false);
    Desktop none = (method, args, call) -> new CompletableFuture<>();
    try (Kernel kernel = new Kernel(options, none)) {
      Call call = Call.withTimeout(TIME_FOR_A_CELL);
      Cell cell = new Cell("await (6 * 7)", null, Json.createObject(), null, call, null, false);
      String answer = kernel.run(cell).join().text();
      if (!answer.equals("42")) {
        throw new IOException("A test cell gave: " + answer);
      }
      return "a cell ran";
    } finally {
      Files.deleteIfExists(tmp);
    }
  }

  /** Each probe has a deadline of its own, so the helper always ends. */
  private void probe(Map<String, String> variables, boolean selfTest) {
    check(
        "helper",
        Status.FAIL,
        "See what it printed. " + REINSTALL,
        () -> {
          Process helper = HelperCommand.start(variables, CheckResult.DOCTOR_ARGUMENT);
          try (BufferedReader lines = helper.inputReader(UTF_8)) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
              report.add(Json.MAPPER.readValue(line, CheckResult.class));
            }
          }
          if (helper.waitFor() != 0) {
            throw new IOException("It ended with status " + helper.exitValue() + ".");
          }
          return "it started, probed the desktop and ended";
        });
    if (selfTest) {
      SelfTest.run(this, variables);
    }
  }
}
