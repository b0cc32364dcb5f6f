package dev.skyrepl.runtime.kernel;

import dev.skyrepl.protocol.Call;
import dev.skyrepl.runtime.kernel.module.ModuleSearchPath;
import dev.skyrepl.runtime.kernel.node.FileAccessOptions;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** A persistent JavaScript context. Cells and resets run serially, in FIFO order. Thread-safe. */
public final class Kernel implements AutoCloseable {
  private static final String SHUTDOWN_REASON = "the server is shutting down";

  private sealed interface Command {}

  private record ExecuteCommand(
      Cell cell, Call.Registration deadlinePause, CompletableFuture<CellResult> result)
      implements Command {}

  private record ResetCommand(CompletableFuture<Void> completion) implements Command {}

  private record CloseCommand() implements Command {}

  private final BlockingQueue<Command> commandQueue = new LinkedBlockingQueue<>();
  private final ModuleSearchPath moduleDirectories = new ModuleSearchPath();
  private final Call lifetime = Call.withTimeout(Duration.ZERO);

  /** Returns immediately: the context is initialized on a dedicated thread. */
  public Kernel(FileAccessOptions options, DesktopInvoker desktop) {
    Thread.ofPlatform().name("kernel").daemon().start(() -> processCommands(options, desktop));
  }

  /** Enqueues {@code cell}. The future never fails, and completes after its sky calls do. */
  public CompletableFuture<CellResult> run(Cell cell) {
    var command = new ExecuteCommand(cell, cell.call().pauseClock(), new CompletableFuture<>());
    commandQueue.add(command);
    var cancelRegistration = cell.call().addCancelListener(() -> cancelQueuedCell(command));
    var shutdownRegistration =
        lifetime.addCancelListener(() -> cell.call().cancel(SHUTDOWN_REASON));
    return command.result.whenComplete(
        (result, failure) -> {
          cancelRegistration.close();
          shutdownRegistration.close();
        });
  }

  /** Discards all bindings, timers and loaded modules. Module directories are retained. */
  public CompletableFuture<Void> reset() {
    ResetCommand command = new ResetCommand(new CompletableFuture<>());
    commandQueue.add(command);
    if (lifetime.isCancelled()) {
      command.completion.complete(null);
    }
    return command.completion;
  }

  /**
   * Adds {@code directory} to the package search path. Returns false if it was already present.
   *
   * @throws IllegalArgumentException unless it is an absolute directory named node_modules
   */
  public boolean addModuleDirectory(Path directory) {
    return moduleDirectories.add(directory);
  }

  /** Cancels the running and queued cells, without waiting for them. */
  @Override
  public void close() {
    lifetime.cancel(SHUTDOWN_REASON);
    commandQueue.add(new CloseCommand());
  }

  private void cancelQueuedCell(ExecuteCommand command) {
    if (commandQueue.remove(command)) {
      command.deadlinePause.close();
      command.result.complete(CellWatchdog.createCancelledResult(command.cell.call()));
    }
  }

  private void processCommands(FileAccessOptions options, DesktopInvoker desktop) {
    try (var watchdog =
        new CellWatchdog(() -> new Engine(options, desktop, moduleDirectories), options.tmpDir())) {
      while (true) {
        switch (commandQueue.poll(watchdog.getNanosToNextTimer(), TimeUnit.NANOSECONDS)) {
          case null -> watchdog.fireTimers();
          case ExecuteCommand command ->
              command.result.complete(watchdog.run(command.cell, command.deadlinePause));
          case ResetCommand command -> {
            watchdog.resetEngine();
            command.completion.complete(null);
          }
          case CloseCommand command -> {
            return;
          }
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
