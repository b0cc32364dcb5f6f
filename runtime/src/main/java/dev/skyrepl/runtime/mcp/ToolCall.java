package dev.skyrepl.runtime.mcp;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.skyrepl.protocol.Call;
import dev.skyrepl.protocol.ConsentRequest;
import dev.skyrepl.protocol.Json;
import dev.skyrepl.protocol.rpc.Peer;
import dev.skyrepl.runtime.consent.ConsentPrompt;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A tool call that runs in a kernel's queue. It may outlive its request: to obtain consent, the
 * stateless protocol responds with {@code input_required} and the client retries the request. The
 * call is suspended until the retry, and then resumes.
 */
final class ToolCall implements ConsentPrompt {
  private static final Executor PROGRESS_DELAY_EXECUTOR =
      CompletableFuture.delayedExecutor(1, TimeUnit.SECONDS);
  private static final String CONSENT_INPUT_KEY = "consent";

  private record PendingPrompt(
      ConsentRequest consentRequest, CompletableFuture<Response> responseFuture) {}

  private final Call call;
  private final SuspendedCallRegistry suspendedCalls;

  // Guarded by this.
  private ToolRequest request;
  private CompletableFuture<ObjectNode> replyFuture = new CompletableFuture<>();
  private @Nullable PendingPrompt pendingPrompt;
  private @Nullable ObjectNode result;
  private int progressCount;

  ToolCall(ToolRequest request, Call call, SuspendedCallRegistry suspendedCalls) {
    this.request = request;
    this.call = call;
    this.suspendedCalls = suspendedCalls;
  }

  /** Returns the reply to the current request. Cancelling the future cancels the call. */
  synchronized CompletableFuture<ObjectNode> getReplyFuture() {
    CompletableFuture<ObjectNode> currentReply = replyFuture;
    var unused =
        currentReply.whenComplete(
            (replyJson, failure) -> {
              if (failure != null) {
                call.cancel("the host cancelled the call");
              }
            });
    if (request.getMeta().hasNonNull("progressToken")) {
      PROGRESS_DELAY_EXECUTOR.execute(() -> reportProgress(currentReply));
    }
    return currentReply;
  }

  synchronized void completeCall(ObjectNode toolResult) {
    result = toolResult;
    if (pendingPrompt != null) {
      pendingPrompt.responseFuture().complete(Response.DISMISSED);
    }
    completeReplyIfReady();
  }

  @Override
  public synchronized CompletableFuture<Response> requestConsent(ConsentRequest consentRequest) {
    if (!Elicitation.isSupported(request.capabilities()) || result != null || call.isCancelled()) {
      return completedFuture(Response.NOT_PROMPTED);
    }
    CompletableFuture<Response> responseFuture = new CompletableFuture<>();
    pendingPrompt = new PendingPrompt(consentRequest, responseFuture);
    if (request.stateless()) {
      completeReplyIfReady();
    } else {
      sendElicitation(pendingPrompt, request);
    }
    return responseFuture;
  }

  synchronized boolean matchesRetry(ToolRequest retryRequest) {
    return retryRequest.getToolName().equals(request.getToolName())
        && retryRequest.getArguments().equals(request.getArguments());
  }

  /** Resumes with {@code retryRequest}. Repeats the prompt if it contains no consent response. */
  synchronized CompletableFuture<ObjectNode> resumeWithRequest(ToolRequest retryRequest) {
    request = retryRequest;
    replyFuture = new CompletableFuture<>();
    JsonNode response = retryRequest.params().path("inputResponses").path(CONSENT_INPUT_KEY);
    if (pendingPrompt != null && response.isObject() && !call.isCancelled()) {
      pendingPrompt.responseFuture.complete(
          Elicitation.parseResponse(pendingPrompt.consentRequest, response));
    }
    completeReplyIfReady();
    return getReplyFuture();
  }

  void cancel(String reason) {
    call.cancel(reason);
  }

  private void completeReplyIfReady() {
    if (result != null) {
      replyFuture.complete(result);
    } else if (pendingPrompt != null
        && !pendingPrompt.responseFuture().isDone()
        && !replyFuture.isDone()
        && !call.isCancelled()) {
      ObjectNode interimResult = Json.createObject().put("resultType", "input_required");
      interimResult.put("requestState", suspendedCalls.suspendCall(this, request.getKernelKey()));
      interimResult
          .withObject("/inputRequests/" + CONSENT_INPUT_KEY)
          .put("method", Elicitation.METHOD)
          .set("params", Elicitation.buildForm(pendingPrompt.consentRequest(), request));
      replyFuture.complete(interimResult);
    }
  }

  private static void sendElicitation(PendingPrompt prompt, ToolRequest request) {
    ObjectNode form = Elicitation.buildForm(prompt.consentRequest, request);
    Peer.PendingRequest elicitation = request.client().sendRequest(Elicitation.METHOD, form);
    var unusedResponse =
        elicitation
            .reply()
            .thenApply(reply -> Elicitation.parseResponse(prompt.consentRequest, reply))
            .exceptionally(failure -> Response.NOT_PROMPTED)
            .thenAccept(prompt.responseFuture::complete);
    var unusedCancellation =
        prompt.responseFuture.thenRun(() -> cancelRequest(elicitation, request.client()));
  }

  private static void cancelRequest(Peer.PendingRequest request, ClientChannel client) {
    if (request.reply().cancel(false)) {
      JsonNode params = Json.createObject().put("requestId", request.id());
      client.sink().sendNotification("notifications/cancelled", params);
    }
  }

  private synchronized void reportProgress(CompletableFuture<ObjectNode> monitoredReply) {
    if (!monitoredReply.isDone()) {
      List<String> logLines = call.getLogLines();
      ObjectNode progressParams = Json.createObject().put("progress", ++progressCount);
      progressParams.put("message", logLines.isEmpty() ? "running" : logLines.getLast());
      progressParams.set("progressToken", request.getMeta().path("progressToken"));
      request.client().sink().sendNotification("notifications/progress", progressParams);
      PROGRESS_DELAY_EXECUTOR.execute(() -> reportProgress(monitoredReply));
    }
  }
}
