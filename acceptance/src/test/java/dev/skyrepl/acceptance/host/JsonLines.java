package dev.skyrepl.acceptance.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.skyrepl.acceptance.harness.TestHome;
import dev.skyrepl.acceptance.harness.ProcessControl;
import dev.skyrepl.acceptance.harness.ServerProcess;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.IntStream;

/** A host's process, which takes and gives one JSON object a line. */
final class JsonLines implements AutoCloseable {
  private final Process process;
  private final Inbox<JsonNode> said = new Inbox<>();

  JsonLines(TestHome home, String... command) {
    process = home.spawnProcess(home.buildCommand(command).redirectOutput(ProcessBuilder.Redirect.PIPE));
    Thread.ofPlatform()
        .daemon()
        .start(() -> process.inputReader(UTF_8).lines().map(ServerProcess::parseJson).forEach(said::add));
  }

  void send(JsonNode message) {
    try {
      process.getOutputStream().write((message + "\n").getBytes(UTF_8));
      process.getOutputStream().flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Takes the first message that has each of these values, given as JSON pointers and texts in
   * turn.
   */
  JsonNode take(String... wanted) {
    return said.take(
        "message with " + List.of(wanted),
        message ->
            IntStream.range(0, wanted.length / 2)
                .allMatch(i -> message.at(wanted[2 * i]).asText().equals(wanted[2 * i + 1])));
  }

  @Override
  public void close() {
    process.toHandle().destroy();
    ProcessControl.awaitResult(process.onExit());
  }
}
