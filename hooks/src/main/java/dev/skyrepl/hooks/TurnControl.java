package dev.skyrepl.hooks;

import java.util.concurrent.CompletableFuture;

/** Server operations of the control endpoint. A future completes when all input has stopped. */
public interface TurnControl {
  /**
   * Ends the turn that {@code event} identifies.
   *
   * @param addressed true if the event targets this server, in which case it also applies to tasks
   *     that have neither a session id nor a turn id
   */
  CompletableFuture<Void> endTurn(HookEvent event, boolean addressed);

  /** Cancels all tasks, and rejects input until a new turn or {@link #resumeInput}. */
  CompletableFuture<Void> stopInput();

  void resumeInput();
}
