package dev.skyrepl.acceptance.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.skyrepl.acceptance.harness.TestDesktop;
import dev.skyrepl.protocol.Json;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.UncheckedIOException;

/** Another driver in a process of its own, behind a pipe as our server is. */
final class LinePeer implements AutoCloseable {
  private final Process process;
  private final BufferedWriter requests;
  private final BufferedReader answers;

  LinePeer(TestDesktop desktop, ProcessBuilder program) {
    process = desktop.spawnProcess(program.redirectOutput(ProcessBuilder.Redirect.PIPE));
    requests = process.outputWriter(UTF_8);
    answers = process.inputReader(UTF_8);
  }

  JsonNode call(String name, JsonNode arguments) {
    try {
      requests.write(Json.createObject().put("name", name).set("arguments", arguments) + "\n");
      requests.flush();
      JsonNode answer =
          Json.MAPPER.readTree(requireNonNull(answers.readLine(), "the peer has ended"));
      if (answer.has("error")) {
        throw new AssertionError(name + " failed in the peer: " + answer.path("error").asText());
      }
      return answer.path("result");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  ProcessHandle process() {
    return process.toHandle();
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
