package dev.skyrepl.runtime.kernel;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.skyrepl.protocol.Call;
import dev.skyrepl.protocol.Json;
import dev.skyrepl.protocol.api.Method;
import dev.skyrepl.runtime.kernel.node.FileAccessOptions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** An in-process kernel with temporary directories and a fake desktop that the test controls. */
public final class TestKernel implements AutoCloseable {
  /** The repository root. Tests run in their module's directory. */
  public static final Path REPOSITORY_ROOT = Path.of("..").toAbsolutePath().normalize();

  static final Duration TIMEOUT = Duration.ofMinutes(2);

  /** A call received by the fake desktop. With {@code hold: true}, the test completes it. */
  record Request(Method method, JsonNode args, Call call, CompletableFuture<JsonNode> response) {}

  final Path root;
  final Path workspace;
  final Path tmpDir;
  final Kernel kernel;
  final BlockingQueue<Request> requests = new LinkedBlockingQueue<>();

  TestKernel() {
    try {
      root = Files.createTempDirectory("kernel test é").toRealPath();
      workspace = Files.createDirectory(root.resolve("workspace"));
      tmpDir = Files.createDirectory(root.resolve("tmp"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    FileAccessOptions options =
        new FileAccessOptions(
            tmpDir,
            List.of(root.resolve("readable")),
            List.of(root.resolve("writable")),
            List.of(workspace.resolve("config"), root.resolve("writable/deep/tokens")),
            false);
    kernel = new Kernel(options, this::handleRequest);
  }

  /** Responds with {@code args.reply} if present, and otherwise with {@code args}. */
  private CompletableFuture<JsonNode> handleRequest(Method method, JsonNode args, Call call) {
    Request request = new Request(method, args, call, new CompletableFuture<>());
    requests.add(request);
    if (!args.has("hold")) {
      request.response.complete(args.has("reply") ? args.get("reply") : args);
    }
    return request.response;
  }

  Request awaitRequest() throws InterruptedException {
    return requireNonNull(requests.poll(TIMEOUT.toSeconds(), TimeUnit.SECONDS));
  }

  CompletableFuture<CellResult> startCell(String code, Call call) {
    return kernel.run(
        new Cell(code, null, Json.createObject(), workspace, call, null, Cell.Mode.TOOL));
  }

  CellResult runCell(String code) {
    return startCell(code, Call.withTimeout(TIMEOUT)).join();
  }

  /** Runs {@code code}, asserts that it succeeds, and returns the result text. */
  String runExpectingSuccess(String code) {
    CellResult result = runCell(code);
    assertThat(result.isError()).as("%s returned %s", code, result.text()).isFalse();
    return result.text();
  }

  /** Runs {@code code}, asserts that it throws, and returns the result text. */
  String runExpectingError(String code) {
    CellResult result = runCell(code);
    assertThat(result.outcome())
        .as("%s returned %s", code, result.text())
        .isEqualTo(CellResult.Outcome.THREW);
    return result.text();
  }

  /** Writes {@code text} to {@code path}, which is relative to the workspace's parent directory. */
  Path writeFile(String path, String text) {
    try {
      Files.createDirectories(root.resolve(path).getParent());
      return Files.writeString(root.resolve(path), text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() throws IOException {
    kernel.close();
    try (Stream<Path> files = Files.walk(root)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    }
  }
}
