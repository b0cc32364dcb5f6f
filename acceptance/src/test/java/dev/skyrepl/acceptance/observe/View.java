package dev.skyrepl.acceptance.observe;

import com.fasterxml.jackson.databind.JsonNode;
import dev.skyrepl.acceptance.fixture.FixtureForm;
import dev.skyrepl.acceptance.harness.ToolResult;
import dev.skyrepl.acceptance.harness.ServerProcess;
import dev.skyrepl.acceptance.harness.SwaySession;
import dev.skyrepl.acceptance.harness.TestDesktop;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.regex.Pattern;
import javax.imageio.ImageIO;

/** A window as a test sees it through the server, and as a person would use it from outside. */
record View(TestDesktop desktop, ServerProcess server, long id) {
  /** Waits until an element with this name is there. */
  static View showing(TestDesktop desktop, ServerProcess server, long id, String name) {
    View view = new View(desktop, server, id);
    view.await("{name: '" + name + "'}");
    return view;
  }

  static View of(TestDesktop desktop, ServerProcess server, FixtureForm form) {
    return showing(desktop, server, form.getWindowId(), "Right-click here");
  }

  /** A call on this window, as an expression. */
  String expression(String method, String fields) {
    return "sky.%s({window: {id: %d}, %s})".formatted(method, id, fields);
  }

  JsonNode call(String method, String fields) {
    return server.evaluateJson(expression(method, fields));
  }

  JsonNode error(String method, String fields) {
    return server.evaluateError(expression(method, fields));
  }

  JsonNode await(String selector) {
    return call("wait_for", "timeout_ms: 25000, element: " + selector);
  }

  void awaitGone(String selector) {
    call("wait_for", "timeout_ms: 25000, gone: true, element: " + selector);
  }

  JsonNode find(String selector) {
    return call("find", "element: " + selector);
  }

  JsonNode accessibility(String fields) {
    return call("get_window_state", "include_screenshot: false, include_text: true, " + fields)
        .path("accessibility");
  }

  String tree(String fields) {
    return accessibility(fields).path("tree").asText();
  }

  String tree() {
    return tree("");
  }

  /** The tree's lines without their indentation and indexes. */
  List<String> lines() {
    return tree()
        .lines()
        .filter(line -> line.startsWith("\t"))
        .map(line -> line.replaceFirst("^\t+\\d+ ", ""))
        .toList();
  }

  List<BufferedImage> pictures(String fields) {
    ToolResult result = server.runCell("void await " + expression("get_window_state", fields));
    result.requireSuccess();
    return result.images().stream().map(View::decode).toList();
  }

  static String busAddress(TestDesktop desktop) {
    return desktop.runCommand("xprop", "-root", "AT_SPI_BUS").replaceAll("(?s).*\"(.*)\".*", "$1");
  }

  void xdotool(String command) {
    desktop.runCommand(("xdotool " + command.replace("WINDOW", Long.toString(id))).split(" "));
  }

  /** Clicks with the real pointer at the centre of an element's bounds. */
  void click(String selector, int button) {
    desktop
        .getSwaySession()
        .ifPresentOrElse(
            sway -> sway.runCommand(id, "focus"), () -> xdotool("windowactivate --sync WINDOW"));
    clickInPlace(selector, button);
  }

  /** The same without raising the window, which must have no shadow. */
  void clickInPlace(String selector, int button) {
    JsonNode bounds = await(selector).path("bounds");
    SwaySession sway = desktop.getSwaySession().orElse(null);
    if (sway != null) {
      JsonNode picture = call("get_window_state", "").path("screenshots").path(0);
      sway.movePointer(
          id,
          (bounds.path("x").asInt() + bounds.path("width").asInt() / 2.0)
              / picture.path("width").asInt(),
          (bounds.path("y").asInt() + bounds.path("height").asInt() / 2.0)
              / picture.path("height").asInt());
      sway.sendUserInput("click " + button);
      return;
    }
    String info = desktop.runCommand("xwininfo", "-id", Long.toString(id));
    double scale = Math.min(1, 1568.0 / number(info, "Width"));
    double x =
        (bounds.path("x").asInt() + bounds.path("width").asInt() / 2.0) / scale
            + number(info, "Absolute upper-left X");
    double y =
        (bounds.path("y").asInt() + bounds.path("height").asInt() / 2.0) / scale
            + number(info, "Absolute upper-left Y");
    xdotool("mousemove %d %d click %d".formatted((int) x, (int) y, button));
  }

  /** Turns the real wheel, downwards for a number above zero. */
  void wheel(int notches) {
    desktop
        .getSwaySession()
        .ifPresentOrElse(
            sway -> sway.sendUserInput("wheel " + notches),
            () ->
                xdotool(
                    "click --repeat %d --delay 1 %d"
                        .formatted(Math.abs(notches), notches > 0 ? 5 : 4)));
  }

  private static int number(String info, String label) {
    return Integer.parseInt(
        Pattern.compile(label + ": +(-?\\d+)")
            .matcher(info)
            .results()
            .findFirst()
            .orElseThrow()
            .group(1));
  }

  private static BufferedImage decode(ToolResult.Image image) {
    try {
      return ImageIO.read(new ByteArrayInputStream(image.decodeBytes()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
