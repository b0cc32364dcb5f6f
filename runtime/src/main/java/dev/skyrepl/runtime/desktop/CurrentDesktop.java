package dev.skyrepl.runtime.desktop;

import dev.skyrepl.protocol.ErrorCode;
import dev.skyrepl.protocol.Os;
import dev.skyrepl.protocol.SkyException;
import java.util.List;
import java.util.Map;

/** The desktop that this process's environment variables identify. */
public record CurrentDesktop(Map<String, String> variables) implements Display {
  private static final List<String> REQUIRED_VARIABLES =
      List.of("DISPLAY", "XAUTHORITY", "DBUS_SESSION_BUS_ADDRESS", "XDG_RUNTIME_DIR");

  public boolean isAvailable() {
    return Os.CURRENT != Os.LINUX || isVariableSet("DISPLAY") || isVariableSet("WAYLAND_DISPLAY");
  }

  @Override
  public Map<String, String> getEnvironment() {
    if (Os.CURRENT == Os.MAC) {
      throw new SkyException(
          ErrorCode.UNSUPPORTED,
          "sky cannot read or drive apps on macOS: there are backends for Linux and Windows only."
              + " Cells, files and imports work.");
    }
    if (isAvailable()) {
      return variables;
    }
    List<String> missingVariables =
        REQUIRED_VARIABLES.stream().filter(name -> !isVariableSet(name)).toList();
    throw new SkyException(
        ErrorCode.NO_DESKTOP,
        ("There is no desktop to drive: the server's environment lacks %s. Either have the host"
                + " pass on the desktop's variables (in Codex, list them under env_vars; `sky-repl"
                + " install` does that), or start the server with --desktop private.")
            .formatted(String.join(", ", missingVariables)));
  }

  @Override
  public boolean isPrivate() {
    return false;
  }

  @Override
  public void close() {}

  private boolean isVariableSet(String name) {
    return !variables.getOrDefault(name, "").isEmpty();
  }
}
