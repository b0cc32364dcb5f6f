package dev.skyrepl.acceptance.act;

import dev.skyrepl.acceptance.fixture.FixtureForm;
import dev.skyrepl.acceptance.harness.ServerProcess;
import dev.skyrepl.acceptance.harness.TestDesktop;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.TestInstance;

/** A desktop, a person and a server for all of a class's tests. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class OnSharedDesktop {
  static final String FOREGROUND = ", delivery_mode: 'foreground'";

  @AutoClose final TestDesktop desktop = TestDesktop.start();
  final Person person = new Person(desktop);
  final ServerProcess server = desktop.startMcpServer("--allow-app", "*", "--allow-foreground");

  @AfterAll
  void endServer() {
    server.close();
  }

  /** Waits for the stage's tree, and covers it. */
  Agent agentOn(Stage stage, String anyName) {
    return agentOn(stage.window(), anyName);
  }

  Agent agentOn(FixtureForm form) {
    return agentOn(form.getWindowExpression(), "Count");
  }

  Agent agentOn(String window, String anyName) {
    Agent agent = new Agent(server, window);
    agent.await("{name: %s}".formatted(Agent.quote(anyName)));
    person.comeToFront();
    return agent;
  }

  String keymap() {
    return desktop.runCommand("xkbcomp", "-w", "0", desktop.getEnvironment().get("DISPLAY"), "-");
  }

  /** The buttons that are down, and the modifiers and layout. */
  String deviceState() {
    return desktop.runCommand(FixtureForm.FIXTURES_DIRECTORY.resolve("act/devices.py").toString());
  }

  /** Moves the pointer to a point of the stage, and returns the window that would get a click. */
  String findWindowAt(Stage stage, int x, int y) {
    String command =
        "xdotool mousemove --window %d %d %d getmouselocation".formatted(stage.id, x, y);
    String location = desktop.runCommand(command.split(" "));
    return location.substring(location.lastIndexOf(':') + 1);
  }
}
