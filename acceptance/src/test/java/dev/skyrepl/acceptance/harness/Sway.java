package dev.skyrepl.acceptance.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Headless sway, with a person's keyboard and mouse. Its windows float, at their own size. */
public final class Sway extends WaylandSession {
  private static final int WIDTH = 1920;
  private static final int HEIGHT = 1080;

  private final Path folder;
  private final Process seat;

  Sway(Home home) {
    super(home);
    try {
      folder = Files.createTempDirectory("sky-sway-");
      String user = System.getProperty("user.name");
      Path config = Files.writeString(folder.resolve("config"), config(user));
      ProcessBuilder sway =
          home.command("sway", "-c", config.toString()).directory(folder.toFile());
      if (user.equals("root")) {
        // Sway does not run as root. Its clients may.
        exec("chown", "-R", "nobody", folder.toString());
        sway.command()
            .addAll(0, List.of("setpriv", "--reuid=nobody", "--regid=nogroup", "--clear-groups"));
      }
      sway.environment()
          .putAll(
              Map.of(
                  "HOME", folder.toString(),
                  "XDG_RUNTIME_DIR", folder.toString(),
                  "WLR_BACKENDS", "headless",
                  "WLR_RENDERER", "pixman",
                  "WLR_LIBINPUT_NO_DEVICES", "1"));
      Process compositor = serve(sway);
      Path variables = folder.resolve("variables");
      until(() -> Files.exists(variables) || !compositor.isAlive());
      assertThat(variables)
          .as("sway started; it printed: " + Files.readString(home.log()))
          .exists();
      Files.readAllLines(variables).stream()
          .map(line -> line.split("=", 2))
          .filter(pair -> List.of("DISPLAY", "SWAYSOCK", "WAYLAND_DISPLAY").contains(pair[0]))
          .forEach(pair -> home.environment().put(pair[0], pair[1]));
      home.environment()
          .computeIfPresent("WAYLAND_DISPLAY", (name, socket) -> folder.resolve(socket).toString());
      // Whichever portals the machine has installed, this desktop has none.
      home.environment().put("XDG_DESKTOP_PORTAL_DIR", runtime.toString());
      startBuses();
      seat =
          serve(
              home.command(Checkout.ROOT.resolve("acceptance/fixtures/wayland/seat.py").toString())
                  .redirectOutput(ProcessBuilder.Redirect.PIPE));
      assertThat(seat.inputReader(UTF_8).readLine()).isEqualTo("ok");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Runs one of sway's commands. */
  public void command(String command) {
    exec("swaymsg", command);
  }

  public void command(long window, String command) {
    command("[con_id=%s] %s".formatted(view(window).path("id"), command));
  }

  /** Gives the monitor so many times the pixels each way. Windows keep their places. */
  public void scale(int scale) {
    command("output * mode %dx%d scale %d".formatted(WIDTH * scale, HEIGHT * scale, scale));
  }

  @Override
  public Map<Long, String> titles() {
    return views().stream()
        .collect(Collectors.toMap(Sway::idOf, view -> view.path("name").asText()));
  }

  /** A window's node in sway's tree. */
  public JsonNode view(long window) {
    return views().stream().filter(view -> idOf(view) == window).findAny().orElseThrow();
  }

  /** Moves the person's pointer to a place in a window, given in parts of its width and height. */
  public void point(long window, double right, double down) {
    JsonNode view = view(window);
    JsonNode inner = view.path("window_rect");
    double x =
        view.at("/rect/x").asInt() + inner.path("x").asInt() + right * inner.path("width").asInt();
    double y =
        view.at("/rect/y").asInt() + inner.path("y").asInt() + down * inner.path("height").asInt();
    person("move " + x / WIDTH + " " + y / HEIGHT);
  }

  /** Has the person do something, as {@code fixtures/wayland/seat.py} describes it. */
  public synchronized void person(String command) {
    try {
      seat.outputWriter(UTF_8).append(command).append('\n').flush();
      assertThat(seat.inputReader(UTF_8).readLine()).isEqualTo("ok");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    super.close();
    Outcome.of(new ProcessBuilder("rm", "-rf", folder.toString()), "");
  }

  private List<JsonNode> views() {
    return Server.json(exec("swaymsg", "-t", "get_tree")).findParents("pid");
  }

  private static long idOf(JsonNode view) {
    return view.path("window").asLong(view.path("id").asLong());
  }

  /**
   * Xwayland admits sway's own user only, until that user says otherwise. Without "force", sway
   * 1.10 ends an idle Xwayland, and with it that permission.
   */
  private static String config(String user) {
    return """
      output * mode 1920x1080
      xwayland force
      swaybg_command -
      swaynag_command -
      focus_follows_mouse no
      for_window [title=".*"] floating enable
      exec xhost +si:localuser:%s && env > "$HOME/draft" && mv "$HOME/draft" "$HOME/variables"
      """
        .formatted(user);
  }
}
