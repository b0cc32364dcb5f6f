package dev.skyrepl.acceptance.harness;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Headless GNOME Shell, with PipeWire and the portals. */
public final class Gnome extends WaylandSession {
  private @Nullable Server lister;

  Gnome(Home home, int scale) {
    super(home);
    write(".config/glib-2.0/settings/keyfile", settings(scale));
    // Without logind, WirePlumber's Bluetooth module ends it.
    write(".config/wireplumber/bluetooth.lua.d/90-enable-all.lua", "");
    home.environment()
        .putAll(
            Map.of(
                "WAYLAND_DISPLAY", "wayland-0",
                "XDG_CURRENT_DESKTOP", "GNOME",
                "GSETTINGS_BACKEND", "keyfile"));
    home.environment().put("DBUS_SYSTEM_BUS_ADDRESS", bus("system"));
    startBuses();
    serve(home.command("pipewire"));
    until(() -> Files.exists(runtime.resolve("pipewire-0")));
    serve(home.command("wireplumber"));
    serve(
        home.command(
            "gnome-shell",
            "--headless",
            "--wayland",
            "--no-x11",
            "--virtual-monitor",
            1600 * scale + "x" + 900 * scale));
    until(() -> Files.readString(home.log()).contains("GNOME Shell started"));
    serve(
        home.command(
            Checkout.ROOT.resolve("acceptance/fixtures/wayland/gnome-seat.py").toString()));
    until(() -> Files.readString(home.log()).contains("The seat is ready."));
    overview(false);
  }

  /** Opens or closes the shell's overview, in which it starts. */
  public void overview(boolean open) {
    String property =
        "gdbus call --session -d org.gnome.Shell -o /org/gnome/Shell -m org.freedesktop.DBus.Properties.%s org.gnome.Shell OverviewActive%s";
    exec(property.formatted("Set", " <" + open + ">").split(" "));
    until(() -> exec(property.formatted("Get", "").split(" ")).contains(Boolean.toString(open)));
  }

  public void openSystemMenu() {
    exec(Checkout.ROOT.resolve("acceptance/fixtures/wayland/gnome-seat.py").toString(), "corner");
  }

  /** Waits for the portal's dialog, and answers it as the person would. */
  public void answerPortal(boolean allow) {
    exec(
        Checkout.ROOT.resolve("acceptance/fixtures/wayland/answer-portal.py").toString(),
        allow ? "Share" : "Cancel");
  }

  /** The shell lists its windows to nobody, so the ids are the product's. */
  @Override
  public Map<Long, String> titles() {
    if (lister == null) {
      lister = home.mcp();
    }
    JsonNode windows = lister.eval("sky.list_windows()");
    return windows
        .valueStream()
        .collect(
            Collectors.toMap(
                each -> each.path("id").asLong(), each -> each.path("title").asText()));
  }

  private void write(String name, String content) {
    try {
      Path file = home.path().resolve(name);
      Files.createDirectories(file.getParent());
      Files.writeString(file, content);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String settings(int scale) {
    return """
      [org/gnome/shell]
      welcome-dialog-last-shown-version='999'
      [org/gnome/desktop/interface]
      enable-animations=false
      enable-hot-corners=false
      scaling-factor=uint32 %d
      [org/gnome/desktop/notifications]
      show-banners=false
      """
        .formatted(scale);
  }
}
