package dev.skyrepl.runtime.consent;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.skyrepl.protocol.ConsentRequest;
import java.util.concurrent.CompletableFuture;

/** A way to put a question to the person. */
public interface Prompt {
  /** What the person said. */
  enum Answer {
    DECLINED,
    DISMISSED,
    /** The client offers no prompts, or failed to show this one. */
    NOT_ASKED,
    THIS_RUN,
    ALWAYS
  }

  Prompt NONE = request -> completedFuture(Answer.NOT_ASKED);

  /** Never fails. A prompt is not asked again before it has answered. */
  CompletableFuture<Answer> ask(ConsentRequest request);
}
