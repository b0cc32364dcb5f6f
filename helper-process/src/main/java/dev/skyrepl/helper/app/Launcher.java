package dev.skyrepl.helper.app;

import static java.util.Objects.requireNonNullElse;

import dev.skyrepl.helper.backend.Changes;
import dev.skyrepl.helper.backend.NativeWindow;
import dev.skyrepl.helper.backend.Programs;
import dev.skyrepl.helper.backend.Programs.Command;
import dev.skyrepl.helper.backend.WindowSystem;
import dev.skyrepl.helper.policy.Gate;
import dev.skyrepl.helper.policy.UnknownApp;
import dev.skyrepl.helper.request.Handlers;
import dev.skyrepl.helper.request.Job;
import dev.skyrepl.protocol.Call;
import dev.skyrepl.protocol.ErrorCode;
import dev.skyrepl.protocol.Sent;
import dev.skyrepl.protocol.SkyException;
import dev.skyrepl.protocol.api.Method;
import dev.skyrepl.protocol.api.Params;
import dev.skyrepl.protocol.api.Window;
import java.time.Duration;
import java.util.List;
import java.util.function.BiPredicate;

/** Serves {@code launch_app}. */
public final class Launcher {
  private static final int DEFAULT_WAIT_MS = 25_000;

  private final WindowSystem windows;
  private final Programs programs;
  private final Gate gate;
  private final Changes changes;
  private final BiPredicate<NativeWindow, Call> isExposed;

  /** The last argument is {@link Accessibility#isExposed}. */
  public Launcher(
      WindowSystem windows,
      Programs programs,
      Gate gate,
      Changes changes,
      BiPredicate<NativeWindow, Call> isExposed) {
    this.windows = windows;
    this.programs = programs;
    this.gate = gate;
    this.changes = changes;
    this.isExposed = isExposed;
  }

  public void register(Handlers handlers) {
    handlers.on(Method.LAUNCH_APP, Params.Launch.class, this::launch);
  }

  private Window launch(Params.Launch params, Job job) {
    List<String> arguments = requireNonNullElse(params.args(), List.of());
    if (arguments.stream().anyMatch(argument -> argument.contains("\0"))) {
      throw new SkyException(
          ErrorCode.INVALID_ARGUMENT, "launch_app cannot pass a NUL character in `args`.");
    }
    Command command =
        programs
            .resolve(params.app(), arguments)
            .orElseThrow(() -> UnknownApp.notInstalled(params.app(), programs.installed()));
    gate.admit(command, arguments, job);
    gate.input().checkUnlocked(job);

    List<NativeWindow> before = windows.list();
    Duration patience = Duration.ofMillis(requireNonNullElse(params.timeoutMs(), DEFAULT_WAIT_MS));
    job.call().checkCancelled();
    try (Programs.Started started = programs.start(command);
        Call call = job.call().child(patience)) {
      call.markSent(Sent.YES);
      var unused = started.exit().thenRun(changes::signal);
      Startup startup = new Startup(command.app(), started, before, programs::appOf);
      return gate.describe(await(startup, call), job);
    }
  }

  private NativeWindow await(Startup startup, Call call) {
    call.log("waiting for a window of " + startup.app().displayName());
    return changes
        .until(
            call,
            () ->
                startup.look(
                    windows.list(), window -> isExposed.test(window, call), System.nanoTime()))
        .or(startup::lastSeen)
        .orElseThrow(startup::timedOut);
  }
}
