package dev.skyrepl.hooks;

import java.io.IOException;
import java.util.List;

/** {@code sky-repl hook}: reads a hook payload from stdin, ends its turn, and prints {@code {}}. */
public final class HookCommand {
  private HookCommand() {}

  /** Returns exit status 0 or 1, never 2, which instructs the host to continue the turn. */
  public static int run() {
    List<String> failures;
    try {
      HookEvent event = HookEvent.parse(System.in.readNBytes(HookEvent.MAX_PAYLOAD_BYTES + 1));
      failures = new ControlClient(StateDirectory.ofCurrentUser()).endTurn(event).failures();
    } catch (IOException | IllegalArgumentException e) {
      failures = List.of(String.valueOf(e.getMessage()));
    }
    if (failures.isEmpty()) {
      System.out.println("{}");
      return 0;
    }
    failures.forEach(failure -> System.err.println("sky-repl hook: " + failure));
    return 1;
  }
}
