package dev.skyrepl.runtime.kernel;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.skyrepl.protocol.ErrorCode;
import dev.skyrepl.protocol.Sent;
import dev.skyrepl.protocol.SkyException;
import dev.skyrepl.protocol.SpellingSuggester;
import dev.skyrepl.protocol.api.Method;
import dev.skyrepl.runtime.kernel.guide.Guide;
import dev.skyrepl.runtime.kernel.node.HostArguments;
import dev.skyrepl.runtime.kernel.node.HostFunctions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.graalvm.polyglot.Value;
import org.graalvm.polyglot.proxy.ProxyArray;

/** The host functions behind {@code sky}. */
final class SkyCalls {
  private final Desktop desktop;
  private final Screenshots screenshots;
  private final Supplier<Run> run;

  SkyCalls(Desktop desktop, Path tmpDir, Supplier<Run> run) {
    this.desktop = desktop;
    this.screenshots = new Screenshots(tmpDir);
    this.run = run;
  }

  void addTo(HostFunctions host) {
    host.add(
        "skyMethods",
        args ->
            Arrays.stream(Method.values()).map(Method::getWireName).collect(Collectors.joining(" ")));
    host.add(
        "nearMiss",
        args -> SpellingSuggester.findClosestMatch(args.string(0), List.of(args.string(1).split(" "))).orElse(null));
    host.add("documentation", args -> Guide.documentation(args.string(0)));
    host.addAction("callSky", this::call);
  }

  private void call(HostArguments args) {
    Method method = Method.findByWireName(args.string(1)).orElseThrow();
    Value resolve = args.value(3);
    Value reject = args.value(4);
    Run current = run.get();
    try {
      current.invoke(
          args.integer(0),
          desktop,
          method,
          args.json(2),
          outcome -> deliver(current, method, outcome, resolve, reject));
    } catch (SkyException e) {
      reject(reject, e);
    }
  }

  private void deliver(
      Run current,
      Method method,
      CompletableFuture<JsonNode> outcome,
      Value resolve,
      Value reject) {
    JsonNode result;
    List<Object> dataUrls;
    try {
      result = requireNonNullElse(outcome.join(), NullNode.getInstance());
      dataUrls = new ArrayList<>(screenshots.extract(method, result, current.output()));
    } catch (RuntimeException e) {
      Throwable cause = e instanceof CompletionException ? requireNonNullElse(e.getCause(), e) : e;
      Sent sent = method.getKind().isRepeatable() ? Sent.NO : Sent.UNKNOWN;
      reject(
          reject,
          cause instanceof SkyException refusal
              ? refusal
              : new SkyException(
                  ErrorCode.HELPER_FAILED,
                  sent,
                  method.getWireName() + " failed: " + cause.getMessage()));
      return;
    }
    resolve.executeVoid(result.toString(), ProxyArray.fromList(dataUrls));
  }

  private static void reject(Value reject, SkyException e) {
    reject.executeVoid(e.getCode().getWireName(), e.getSent().getWireName(), e.getMessage());
  }
}
