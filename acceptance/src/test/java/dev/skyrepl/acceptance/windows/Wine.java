package dev.skyrepl.acceptance.windows;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skyrepl.acceptance.harness.Checkout;
import dev.skyrepl.acceptance.harness.ProcessResult;
import dev.skyrepl.acceptance.harness.ProcessControl;
import dev.skyrepl.acceptance.harness.ServerProcess;
import dev.skyrepl.acceptance.harness.TestDesktop;
import dev.skyrepl.helper.platform.windows.com.ComGuid;
import dev.skyrepl.protocol.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.awaitility.Awaitility;

/**
 * A Windows desktop: the prefix that {@code scripts/setup windows} made, on a display of its own,
 * with a new folder that holds the fixtures. Closing it ends everything that runs in the prefix.
 */
final class Wine implements AutoCloseable {
  /** With a space, as most people's paths have. */
  static final String FOLDER = "C:\\sky test";

  static final String FORM = FOLDER + "\\apps\\form.exe";
  static final String WORK = FOLDER + "\\work";

  private static final Path TOOLS = Checkout.ROOT.resolve(".tools/windows");
  private static final Path DRIVE = TOOLS.resolve("prefix/drive_c");
  private static final String AUTOMATION =
      "HKCR\\CLSID\\" + ComGuid.CLSID_CUIAutomation8.toGuid().toGuidString();

  private final TestDesktop desktop = TestDesktop.start();
  private final List<ServerProcess> servers = new ArrayList<>();

  Wine() {
    assertThat(TOOLS.resolve("prefix/made")).as("run scripts/test windows").exists();
    desktop
        .getEnvironment()
        .putAll(
            Map.of(
                "WINEPREFIX",
                TOOLS.resolve("prefix").toString(),
                "WINEDEBUG",
                "-all",
                "WINEDLLOVERRIDES",
                "mscoree=;mshtml=;winemenubuilder.exe=",
                "JAVA_HOME",
                named(TOOLS.resolve("jdk/Library/lib/jvm"))));
    assertThat(finish(desktop.buildCommand("wineserver", "--persistent=60")))
        .as("the status of wineserver, which is 2 while another run uses the prefix")
        .isZero();
    desktop.runCommand(
        "bash",
        "-c",
        "rm -rf \"$1\" \"$2\"/users/*/AppData/{Local,Roaming}/sky-repl && mkdir -p \"$1\"/{apps,work}",
        "-",
        file(FOLDER).toString(),
        DRIVE.toString());
    compile(fixture("form.c"), FORM, "-municode", "-mwindows");
    // Wine's own services would otherwise start with a test's program, and keep its pipes open.
    run("wineboot");
    finish(desktop.buildCommand("wine", "reg", "delete", AUTOMATION, "/f"));
  }

  /** The file behind a path on drive C. */
  static Path file(String path) {
    return DRIVE.resolve(path.substring("C:\\".length()).replace('\\', '/'));
  }

  /** A file's path as Windows programs see it. */
  static String named(Path file) {
    return "Z:" + file.toString().replace('/', '\\');
  }

  static Path fixture(String name) {
    return Checkout.ROOT.resolve("acceptance/fixtures/windows").resolve(name);
  }

  /** Debian's compiler links to the older C runtime, and the headers assume the newer. */
  void compile(Path source, String output, String... options) {
    ProcessBuilder compiler =
        desktop.buildCommand(
            "x86_64-w64-mingw32-gcc",
            "-Wall",
            "-Werror",
            "-D__MSVCRT_VERSION__=0x700",
            "-isystem",
            headers().toString(),
            "-I",
            fixture("").toString(),
            source.toString(),
            "-o",
            file(output).toString(),
            "-lcomctl32",
            "-lole32",
            "-loleaut32",
            "-luuid");
    compiler.command().addAll(List.of(options));
    ProcessResult.of(compiler, "").requireSuccess();
  }

  static Path headers() {
    return TOOLS.resolve("headers/x86_64-w64-mingw32/sysroot/usr/include");
  }

  /** Has helpers that start from now on take provider.c for UI Automation. */
  void provideAutomation() {
    String library = FOLDER + "\\apps\\provider.dll";
    compile(fixture("provider.c"), library, "-shared");
    run("reg", "add", AUTOMATION + "\\InprocServer32", "/ve", "/d", library, "/f");
    run("reg", "add", AUTOMATION + "\\InprocServer32", "/v", "ThreadingModel", "/d", "Both", "/f");
  }

  /** Runs a Windows program to its end. */
  void run(String... command) {
    assertThat(finish(wine(command))).as("the status of %s", List.of(command)).isZero();
  }

  String output(String... command) {
    return ProcessResult.of(wine(command), "").requireSuccess();
  }

  Process spawn(String... command) {
    return desktop.spawnProcess(wine(command));
  }

  /** Runs {@code sky-repl.cmd} to its end. */
  ProcessResult sky(String input, String... arguments) {
    return ProcessResult.of(launcher(arguments), input);
  }

  ServerProcess mcp(String... options) {
    ProcessBuilder command = launcher("mcp");
    command.command().addAll(List.of(options));
    ServerProcess server = new ServerProcess(command);
    servers.add(server);
    return server.initialize(Json.createObject());
  }

  /** What the fixtures have logged. */
  List<String> log() {
    return read(FOLDER + "\\apps\\log").lines().toList();
  }

  void awaitLog(String... lines) {
    Awaitility.await()
        .pollDelay(Duration.ZERO)
        .atMost(Checkout.WAIT_TIMEOUT)
        .untilAsserted(() -> assertThat(log()).containsSubsequence(lines));
  }

  void clearLog() {
    write(FOLDER + "\\apps\\log", "");
  }

  /** The clipboard, the foreground window, the pointer and the number of keys that are down. */
  List<String> state() {
    run(FORM, "state");
    List<String> log = log();
    return log.subList(log.size() - 4, log.size());
  }

  static String read(String path) {
    try {
      return Files.exists(file(path)) ? Files.readString(file(path)) : "";
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static void write(String path, String text) {
    try {
      Files.createDirectories(file(path).getParent());
      Files.writeString(file(path), text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    try (desktop) {
      try {
        servers.forEach(ServerProcess::close);
      } finally {
        finish(desktop.buildCommand("wineserver", "--kill"));
        // A JVM that crashes says so here, since its standard output is the protocol.
        System.err.print(
            desktop.runCommand(
                "bash", "-c", "head -n 80 \"$1\"/hs_err* || true", "-", file(WORK).toString()));
      }
    }
  }

  /** As {@code install} has a host start it. */
  private ProcessBuilder launcher(String... arguments) {
    ProcessBuilder command =
        wine("cmd", "/c", "call", named(Checkout.ROOT.resolve("bin/sky-repl.cmd")));
    command.command().addAll(List.of(arguments));
    return command.redirectOutput(ProcessBuilder.Redirect.PIPE);
  }

  private ProcessBuilder wine(String... command) {
    ProcessBuilder builder = desktop.buildCommand("wine").directory(file(WORK).toFile());
    builder.command().addAll(List.of(command));
    return builder;
  }

  private int finish(ProcessBuilder command) {
    return ProcessControl.awaitResult(desktop.spawnProcess(command).onExit()).exitValue();
  }
}
