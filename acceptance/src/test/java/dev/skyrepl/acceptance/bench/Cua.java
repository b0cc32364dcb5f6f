package dev.skyrepl.acceptance.bench;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.skyrepl.acceptance.fixture.FixtureForm;
import dev.skyrepl.acceptance.harness.ToolResult;
import dev.skyrepl.acceptance.harness.TestDesktop;
import dev.skyrepl.protocol.Json;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** cua-driver, with its default settings. */
final class Cua implements AutoCloseable {
  /** The folder in which it was installed with npm. {@code scripts/bench} reads this too. */
  private static final String FOLDER = System.getenv("CUA_DRIVER_DIR");

  private final LinePeer peer;

  private Cua(LinePeer peer) {
    this.peer = peer;
  }

  static boolean isInstalled() {
    return FOLDER != null && !FOLDER.isEmpty();
  }

  static Cua start(TestDesktop desktop) {
    ProcessBuilder node =
        desktop.buildCommand("node", FixtureForm.FIXTURES_DIRECTORY.resolve("bench/cua-peer.mjs").toString(), FOLDER);
    node.environment()
        .putAll(
            Map.of(
                "CUA_DRIVER_RS_TELEMETRY_ENABLED", "false",
                "CUA_TELEMETRY_ENABLED", "false",
                "CUA_DRIVER_RS_UPDATE_CHECK", "false",
                "DO_NOT_TRACK", "1"));
    return new Cua(new LinePeer(desktop, node));
  }

  /** The arguments by which its tools name a window. */
  static ObjectNode address(TestDesktop desktop, long windowId) {
    long pid =
        desktop
            .getSwaySession()
            .map(sway -> sway.findView(windowId).path("pid").asLong())
            .orElseGet(
                () ->
                    Long.parseLong(
                        desktop.runCommand("xdotool", "getwindowpid", Long.toString(windowId))));
    return Json.createObject().put("pid", pid).put("window_id", windowId);
  }

  /** Throws if the tool reports an error. */
  ToolResult call(String tool, JsonNode arguments) {
    ToolResult result = ToolResult.of(peer.call(tool, arguments));
    result.requireSuccess();
    return result;
  }

  ToolResult observe(ObjectNode address, boolean tree, boolean screenshot) {
    return call(
        "get_window_state",
        address
            .deepCopy()
            .put("include_accessibility_tree", tree)
            .put("include_screenshot", screenshot));
  }

  /**
   * Where its default read stops short of the wanted text, reads again with more time, as it
   * advises.
   */
  ToolResult observeUntil(ObjectNode address, String wanted, boolean screenshot) {
    ToolResult state = observe(address, true, screenshot);
    return tree(state).contains(wanted)
        ? state
        : observe(address.deepCopy().put("timeout_ms", 30_000), true, screenshot);
  }

  static String tree(ToolResult state) {
    return state.rawJson().at("/structuredContent/tree_markdown").asText();
  }

  /** The handle of the first element whose line in the tree has a match of the pattern. */
  static String token(ToolResult state, String pattern) {
    Matcher line = Pattern.compile("\\[(\\d+)] " + pattern).matcher(tree(state));
    assertThat(line.find()).as("%s in %.2000s", pattern, state.text()).isTrue();
    return state.rawJson().at("/structuredContent/snapshot_id").asText() + ":" + line.group(1);
  }

  ProcessHandle process() {
    return peer.process();
  }

  @Override
  public void close() {
    peer.close();
  }
}
