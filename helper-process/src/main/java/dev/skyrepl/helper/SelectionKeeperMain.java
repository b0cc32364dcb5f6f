package dev.skyrepl.helper;

import dev.skyrepl.helper.platform.linux.app.SelectionDaemon;
import dev.skyrepl.helper.platform.linux.wayland.wlr.DataControlClipboard;
import dev.skyrepl.helper.platform.linux.x11.X11Clipboard;
import java.util.Map;
import java.util.function.Supplier;

/** The entry point of the {@link SelectionDaemon} process. Its argument names the protocol. */
public final class SelectionKeeperMain {
  private SelectionKeeperMain() {}

  public static void main(String[] args) {
    Supplier<Map<String, Map<String, byte[]>>> selections =
        () -> SelectionDaemon.receiveSelections(System.in, System.out);
    switch (SelectionDaemon.Protocol.valueOf(args[0])) {
      case X11 -> X11Clipboard.serveUntilReplaced(System.getenv("DISPLAY"), selections);
      case WAYLAND -> DataControlClipboard.serveUntilReplaced(System.getenv(), selections);
    }
    Runtime.getRuntime().halt(0);
  }
}
