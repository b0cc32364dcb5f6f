package dev.skyrepl.acceptance.act;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skyrepl.acceptance.fixture.TestFiles;
import dev.skyrepl.acceptance.fixture.FixtureForm;
import dev.skyrepl.acceptance.fixture.WindowFinder;
import dev.skyrepl.acceptance.harness.ServerProcess;
import dev.skyrepl.acceptance.harness.TestDesktop;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * One of the windows of {@code fixtures/act/scenes.py}, or that of a script of its own beside it.
 */
final class Stage implements AutoCloseable {
  final long id;
  final Process process;

  private final TestDesktop desktop;
  private final Path log;

  /** Starts it, with these pairs of variables and values. */
  Stage(TestDesktop desktop, String scene, String... environment) {
    this.desktop = desktop;
    log = TestFiles.writeString(TestFiles.createTempDirectory(desktop.getHome().getPath(), scene).resolve("log"), "");
    Path own = FixtureForm.FIXTURES_DIRECTORY.resolve("act/" + scene + ".py");
    Path script = Files.exists(own) ? own : FixtureForm.FIXTURES_DIRECTORY.resolve("act/scenes.py");
    ProcessBuilder program = desktop.buildCommand(script.toString(), log.toString(), scene);
    for (int i = 0; i < environment.length; i += 2) {
      program.environment().put(environment[i], environment[i + 1]);
    }
    process = desktop.spawnProcess(program);
    id = WindowFinder.awaitWindow(desktop, "^" + scene + "$");
  }

  String window() {
    return "{id: " + id + "}";
  }

  /** The values of this kind of event on this control, in order. */
  List<String> values(String event, String name) {
    String text = TestFiles.readString(log);
    return text.substring(0, text.lastIndexOf('\n') + 1)
        .lines()
        .map(ServerProcess::parseJson)
        .filter(
            line ->
                line.path("event").asText().equals(event)
                    && line.path("name").asText().equals(name))
        .map(line -> line.path("value").asText(""))
        .toList();
  }

  /** Waits until the last such event has this value. */
  void await(String event, String name, String value) {
    WindowFinder.awaitCondition()
        .untilAsserted(() -> assertThat(values(event, name)).last().isEqualTo(value));
  }

  void signal(String name) {
    desktop.runCommand("kill", "-" + name, Long.toString(process.pid()));
  }

  @Override
  public void close() {
    WindowFinder.killAndAwaitClose(desktop, process, id);
  }
}
