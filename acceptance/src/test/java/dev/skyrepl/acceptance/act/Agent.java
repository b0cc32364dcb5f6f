package dev.skyrepl.acceptance.act;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.skyrepl.acceptance.harness.ToolResult;
import dev.skyrepl.acceptance.harness.ServerProcess;
import dev.skyrepl.protocol.Json;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import javax.imageio.ImageIO;

/** Calls {@code sky} on one window. Arguments are the rest of a JavaScript object. */
public record Agent(ServerProcess server, String window) {
  public JsonNode call(String method, String arguments) {
    return server.evaluateJson(code(method, arguments));
  }

  public String effect(String method, String arguments) {
    return call(method, arguments).path("effect").asText();
  }

  public void confirms(String method, String arguments) {
    JsonNode verdict = call(method, arguments);
    assertThat(verdict.path("effect").asText())
        .as("%s %s: %s", method, arguments, verdict)
        .isEqualTo("confirmed");
  }

  /** Checks the refusal's code and whether input was sent, and returns its message. */
  public String refuses(String method, String arguments, String code, String sent) {
    JsonNode error = server.evaluateError(code(method, arguments));
    assertThat(List.of(error.path("code").asText(), error.path("sent").asText()))
        .as("%s", error)
        .containsExactly(code, sent);
    return error.path("message").asText();
  }

  /** Waits generously, since an app's tree can come long after its window. */
  public JsonNode await(String selector) {
    return call("wait_for", "element: " + selector + ", timeout_ms: 60000");
  }

  public String tree() {
    return call("get_window_state", "include_text: true, include_screenshot: false")
        .at("/accessibility/tree")
        .asText();
  }

  /** The window's screenshot, then those of its popups and dialogs. */
  public List<BufferedImage> screenshots() {
    List<BufferedImage> images = new ArrayList<>();
    for (ToolResult.Image image : server.runCell("await " + code("get_window_state", "")).images()) {
      try {
        images.add(ImageIO.read(new ByteArrayInputStream(image.decodeBytes())));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return images;
  }

  public String code(String method, String arguments) {
    return "sky.%s({window: %s, %s})".formatted(method, window, arguments);
  }

  public static String quote(String text) {
    return Json.toTree(text).toString();
  }
}
