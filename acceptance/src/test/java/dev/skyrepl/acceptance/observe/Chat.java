package dev.skyrepl.acceptance.observe;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.skyrepl.acceptance.fixture.FixtureForm;
import dev.skyrepl.acceptance.fixture.WindowFinder;
import dev.skyrepl.acceptance.harness.ServerProcess;
import dev.skyrepl.acceptance.harness.TestDesktop;
import dev.skyrepl.protocol.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** The chat client that draws itself, and its own account of what happened to it. */
final class Chat implements AutoCloseable {
  static final int TOP = 56;
  static final int ROW = 56;

  private static final AtomicInteger COUNT = new AtomicInteger();

  final View view;
  private final Process process;
  private final Path log;
  private int commands;

  Chat(TestDesktop desktop, ServerProcess server, String theme, String language) {
    String title = "Chat" + COUNT.incrementAndGet();
    log = desktop.getHome().getPath().resolve(title + ".log");
    process =
        desktop.spawnProcess(
            desktop
                .buildCommand(
                    FixtureForm.FIXTURES_DIRECTORY.resolve("chat.py").toString(),
                    log.toString(),
                    title,
                    theme,
                    language)
                .redirectInput(ProcessBuilder.Redirect.PIPE));
    view = new View(desktop, server, WindowFinder.awaitWindow(desktop, "^" + title + "$"));
  }

  /**
   * Has it obey {@code shuffle} or {@code tick}, and gives the order of its rows once it has drawn
   * them.
   */
  List<String> command(String verb) {
    String line = verb + " " + ++commands;
    try {
      process.getOutputStream().write((line + "\n").getBytes(UTF_8));
      process.getOutputStream().flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    WindowFinder.awaitCondition().until(() -> events("done").size() == commands);
    return events("done").getLast().path("value").valueStream().map(JsonNode::asText).toList();
  }

  List<JsonNode> events(String kind) {
    try {
      String whole = Files.readString(log);
      List<JsonNode> events = new ArrayList<>();
      for (String line : whole.substring(0, whole.lastIndexOf('\n') + 1).lines().toList()) {
        events.add(Json.MAPPER.readTree(line));
      }
      return events.stream().filter(event -> event.path("event").asText().equals(kind)).toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
