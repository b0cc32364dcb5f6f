package dev.skyrepl.protocol.api;

import dev.skyrepl.protocol.WireName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The result of an action. */
public record Verdict(
    Effect effect,
    @Doc("How the input was delivered.") String route,
    @Doc("The diff of the tree.") String changes,
    @Doc("Windows that appeared.") List<Window> opened,
    @Doc("What to try instead, after suspected_noop.") @Nullable Escalation escalation,
    @Doc("Additional information for the caller.") @Nullable String note,
    @Doc("With capture_after, the window's state after the action.")
        Results.@Nullable WindowState state) {

  /** The verification status of the action's effect. */
  public enum Effect implements WireName {
    CONFIRMED,
    UNVERIFIABLE,
    SUSPECTED_NOOP
  }

  public record Escalation(Strategy recommended, String reason) {}

  /** The fallback strategy to retry the action with. */
  public enum Strategy implements WireName {
    PX,
    FOREGROUND
  }
}
