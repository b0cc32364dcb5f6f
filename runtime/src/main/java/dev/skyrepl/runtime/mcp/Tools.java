package dev.skyrepl.runtime.mcp;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.skyrepl.hooks.HookEvent;
import dev.skyrepl.protocol.Call;
import dev.skyrepl.protocol.SkyException;
import dev.skyrepl.protocol.api.Method;
import dev.skyrepl.protocol.rpc.RpcException;
import dev.skyrepl.runtime.kernel.Cell;
import dev.skyrepl.runtime.kernel.CellResult;
import dev.skyrepl.runtime.session.DesktopCallDispatcher;
import dev.skyrepl.runtime.session.KernelExecutor;
import dev.skyrepl.runtime.session.Session;
import dev.skyrepl.runtime.turn.TurnTask;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** The tools of one session. */
final class Tools {
  private static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(30);

  private final Session session;
  private final ToolSet toolSet;
  private final ParkedCalls parked = new ParkedCalls();
  private final Workspace workspace = new Workspace();

  /** A tool's work, once its turn in the queue has come. */
  private interface Job {
    ObjectNode run(KernelExecutor workbench, DesktopCallDispatcher desktop, Call call);
  }

  Tools(Session session, ToolSet toolSet) {
    this.session = session;
    this.toolSet = toolSet;
  }

  ObjectNode list(boolean stateless) {
    return Catalog.list(toolSet, stateless);
  }

  Workspace workspace() {
    return workspace;
  }

  /** Never blocks. Bad arguments are a tool's error, which the model gets to read. */
  CompletableFuture<ObjectNode> call(Request request) {
    if (request.params().has("requestState")) {
      return parked.resume(request);
    }
    try {
      return request.tool().equals("turn_ended")
          ? endTurn(request)
          : enqueue(request, jobFor(request));
    } catch (SkyException e) {
      return completedFuture(Content.of(e));
    }
  }

  private CompletableFuture<ObjectNode> endTurn(Request request) {
    try {
      return session
          .endTurn(HookEvent.fromJson(request.arguments()))
          .thenApply(still -> Content.of("{}"));
    } catch (IllegalArgumentException e) {
      throw request.invalid(requireNonNull(e.getMessage()));
    }
  }

  private Job jobFor(Request request) {
    Optional<Job> job =
        toolSet == ToolSet.DIRECT
            ? Method.findByWireName(request.tool()).map(method -> direct(method, request))
            : Optional.ofNullable(
                switch (request.tool()) {
                  case "js" -> js(request);
                  case "js_reset" -> Tools::reset;
                  case "js_add_node_module_dir" -> addModuleDir(request);
                  default -> null;
                });
    return job.orElseThrow(
        () ->
            new RpcException(
                RpcException.INVALID_PARAMS,
                "There is no tool \"" + request.tool() + "\". See tools/list."));
  }

  private CompletableFuture<ObjectNode> enqueue(Request request, Job job) {
    KernelExecutor workbench = session.getKernelExecutor(request.kernel());
    parked.giveWayIn(request.kernel());
    TurnTask work = session.beginTask(request.meta());
    ToolCall toolCall = new ToolCall(request, work.getCall(), parked);
    CompletableFuture<ObjectNode> reply = toolCall.reply();
    var unused =
        workbench
            .submit(work, toolCall, desktop -> job.run(workbench, desktop, work.getCall()))
            .exceptionally(Tools::failure)
            .thenAccept(toolCall::finish);
    return reply;
  }

  private Job js(Request request) {
    String code = request.text("code");
    Duration timeout = request.timeout(DEFAULT_TIMEOUT);
    return (workbench, desktop, call) -> {
      Path folder = workspace.of(request);
      // The cell's call stays linked to its turn, whose end drops the timers that the cell left.
      CellResult cell =
          workbench.runCell(
              new Cell(code, null, request.meta(), folder, call.createChild(timeout), null, false));
      Content content = new Content();
      if (!cell.text().isEmpty() || cell.images().isEmpty()) {
        content.text(cell.text());
      }
      cell.images().forEach(image -> content.image(image.mimeType(), image.base64()));
      ObjectNode result = content.result().put("isError", cell.isError());
      return cell.meta().isEmpty() ? result : result.set("_meta", cell.meta());
    };
  }

  private static ObjectNode reset(KernelExecutor workbench, DesktopCallDispatcher desktop, Call call) {
    workbench.getKernel().reset().join();
    return Content.of("js kernel reset");
  }

  private static Job addModuleDir(Request request) {
    String path = request.text("path");
    return (workbench, desktop, call) -> {
      try {
        return Content.of(Boolean.toString(workbench.getKernel().addModuleDirectory(Path.of(path))));
      } catch (IllegalArgumentException e) {
        throw request.invalid(requireNonNull(e.getMessage()));
      }
    };
  }

  private static Job direct(Method method, Request request) {
    Duration timeout =
        DEFAULT_TIMEOUT.plusMillis(Math.max(0, request.arguments().path("timeout_ms").asInt()));
    return (workbench, desktop, call) ->
        new DirectTool(method).run(request.arguments(), desktop, call.createChild(timeout));
  }

  private static ObjectNode failure(Throwable failure) {
    Throwable cause =
        failure instanceof CompletionException
            ? requireNonNullElse(failure.getCause(), failure)
            : failure;
    if (cause instanceof SkyException known) {
      return Content.of(known);
    }
    cause.printStackTrace();
    return Content.of("Error: sky-repl met a fault of its own: " + cause).put("isError", true);
  }
}
