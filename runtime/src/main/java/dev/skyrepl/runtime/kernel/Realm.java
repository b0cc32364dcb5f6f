package dev.skyrepl.runtime.kernel;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.oracle.truffle.js.runtime.JSRealm;
import dev.skyrepl.runtime.kernel.module.ModuleFileSystem;
import dev.skyrepl.runtime.kernel.module.ModuleLinker;
import dev.skyrepl.runtime.kernel.module.ModuleSearchPath;
import dev.skyrepl.runtime.kernel.node.FileAccessOptions;
import dev.skyrepl.runtime.kernel.node.FileAccessPolicy;
import dev.skyrepl.runtime.kernel.node.HostFunctionRegistry;
import dev.skyrepl.runtime.kernel.node.NodeException;
import dev.skyrepl.runtime.kernel.node.NodeFunctions;
import dev.skyrepl.runtime.kernel.source.CellRewriter;
import dev.skyrepl.runtime.kernel.source.JavaScriptParser;
import dev.skyrepl.runtime.kernel.source.RewrittenCell;
import dev.skyrepl.runtime.kernel.source.SyntaxException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.HostAccess;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.Source;
import org.graalvm.polyglot.Value;
import org.graalvm.polyglot.io.IOAccess;
import org.jspecify.annotations.Nullable;

/**
 * One GraalJS context with sky-js loaded, and the host functions that its code can call. Confined
 * to the JavaScript thread, except for {@link #interrupt}.
 */
final class Realm {
  private static final int MAX_CODE_BYTES = 1 << 20;

  /** In Java frames: about 1,800 JavaScript calls, which is a tenth of the thread's stack. */
  private static final int MAX_LOAD_STACK_DEPTH = 20_000;

  private final Context context;
  private final JSRealm engineRealm;
  private final FileAccessPolicy fileAccess;
  private final ModuleLinker moduleLinker;
  private final TimerQueue timerQueue;

  private final Value kernelModule;
  private final AtomicInteger loadingBuiltinCount = new AtomicInteger();
  private @Nullable Execution execution;
  private TimerQueue.@Nullable Owner firingTimerOwner;
  private boolean cellSettled;
  private boolean valuePending;

  Realm(
      FileAccessOptions options,
      DesktopInvoker desktop,
      ModuleSearchPath moduleDirectories,
      TimerQueue timerQueue) {

    this.timerQueue = timerQueue;
    fileAccess = new FileAccessPolicy(options);
    ModuleFileSystem moduleFileSystem = new ModuleFileSystem();
    context = createContext(moduleFileSystem);
    HostFunctionRegistry host = new HostFunctionRegistry();
    NodeFunctions.registerFunctions(host, fileAccess, options.tmpDir());
    moduleLinker = new ModuleLinker(fileAccess, moduleDirectories, moduleFileSystem);
    moduleLinker.registerFunctions(host);
    var screenshotExtractor = new ScreenshotExtractor(options.tmpDir());
    new SkyFunctions(desktop, screenshotExtractor, this::getExecution).registerFunctions(host);
    new ResultFunctions(fileAccess, this::getExecution).registerFunctions(host);
    EngineInternals.registerFunctions(host);
    registerRealmFunctions(host);
    context.getBindings("js").putMember("skyReplHost", host.toProxyObject());
    kernelModule = evaluateModule(ModuleFileSystem.SKY_JS_ROOT + "kernel.js");
    host.setErrorFactory(kernelModule.getMember("createHostError"));
    engineRealm = EngineInternals.getRealm(context);
  }

  private static Context createContext(ModuleFileSystem moduleFileSystem) {
    return Context.newBuilder("js")
        .allowExperimentalOptions(true)
        .allowHostAccess(HostAccess.newBuilder(HostAccess.NONE).allowBufferAccess(true).build())
        .allowIO(IOAccess.newBuilder().fileSystem(moduleFileSystem).build())
        .in(InputStream.nullInputStream())
        .out(OutputStream.nullOutputStream())
        .err(OutputStream.nullOutputStream())
        .option("engine.WarnInterpreterOnly", "false")
        .option("js.async-context", "true")
        .option("js.async-stack-traces", "true")
        .option("js.agent-can-block", "false")
        .option("js.console", "false")
        .option("js.esm-eval-returns-exports", "true")
        // A call-site cache retains its first callee, with the values that the closure captures,
        // after a cell has released them. Disabling it costs about 15% on call-heavy code.
        .option("js.function-cache-limit", "0")
        .option("js.global-arguments", "false")
        .option("js.java-package-globals", "false")
        .option("js.load", "false")
        .option("js.polyglot-builtin", "false")
        .option("js.print", "false")
        .option("js.stack-trace-api", "true")
        .option("js.stack-trace-limit", "20")
        .option("js.text-encoding", "true")
        .option("js.unhandled-rejections", "handler")
        .build();
  }

  private void registerRealmFunctions(HostFunctionRegistry host) {
    host.addFunction(
        "evaluateScript", args -> evaluateScript(args.getString(0), args.getString(1)));
    host.addFunction("evaluateModule", args -> evaluateModule(args.getString(0)));
    host.addFunction("loadUninterruptibly", args -> loadUninterruptibly(args.getValue(0)));
    host.addFunction("isStopped", args -> getExecution().isStopped());
    host.addVoidFunction("settleCell", args -> markCellSettled(args.getBoolean(0)));
    host.addVoidFunction("failCell", args -> failCell(args.getString(0)));
    host.addFunction(
        "setTimer",
        args -> timerQueue.add(getTimerOwner(args.getInt(0)), args.getDouble(1), args.getValue(2)));
    host.addVoidFunction("clearTimer", args -> timerQueue.remove((long) args.getDouble(0)));
    host.addVoidFunction(
        "refTimer", args -> timerQueue.setReferenced((long) args.getDouble(0), args.getBoolean(1)));
  }

  void beginExecution(Execution nextExecution) {
    execution = nextExecution;
    fileAccess.setWorkspace(nextExecution.getCell().workspace());
  }

  /** Runs the cell until its first {@code await}. */
  void startCell() {
    cellSettled = false;
    moduleLinker.discardIncompleteImports();
    Cell cell = getExecution().getCell();
    int cellId = getExecution().getId();
    String name = cell.file() == null ? "cell-" + cellId : cell.file().toAbsolutePath().toString();
    if (cell.code().length() > MAX_CODE_BYTES
        || cell.code().getBytes(UTF_8).length > MAX_CODE_BYTES) {
      failCell(
          "RangeError: A cell's code must be at most 1 MB. Move code or data to a file, and import or read it.");
      return;
    }
    try {
      RewrittenCell rewritten = CellRewriter.rewrite(name, cell.code());
      String body = rewritten.body();
      String bindings = rewritten.serializeBindings();
      kernelModule.invokeMember(
          "startCell", cellId, name, cell.code(), body, rewritten.functions(), bindings);
    } catch (SyntaxException e) {
      failCell("SyntaxError: " + e.getMessage());
    }
  }

  /** Returns true if the cell has settled. A promise result is awaited while it has live timers. */
  boolean isCellSettled() {
    return cellSettled && !(valuePending && timerQueue.hasReferencedTimer(getExecution().getId()));
  }

  private void markCellSettled(boolean valueIsPromise) {
    cellSettled = true;
    valuePending = valueIsPromise;
  }

  void finishCell() {
    boolean succeeded = getExecution().getOutcome() == CellResult.Outcome.OK;
    boolean isTerminal = getExecution().getCell().mode() == Cell.Mode.TERMINAL;
    kernelModule.invokeMember("finishCell", succeeded, isTerminal);
  }

  void failCell(String report) {
    markCellSettled(false);
    if (!getExecution().isStopped()) {
      getExecution().getOutput().writeReport(report);
      getExecution().markThrown();
    }
  }

  void fireTimer(TimerQueue.Timer timer) {
    firingTimerOwner = timer.owner();
    try {
      timer.callback().executeVoid();
    } finally {
      firingTimerOwner = null;
    }
  }

  /** Runs the queued promise jobs, which the engine does whenever a call from Java returns. */
  void drainJobs() {
    kernelModule.invokeMember("clearCurrentCell");
  }

  /**
   * Releases the execution's undelivered callbacks and unhandled rejections, which reference its
   * values. Must be called with no promise jobs queued.
   */
  void endExecution() {
    execution = null;
    EngineInternals.clearRejections(engineRealm);
  }

  /** Must be called from another thread, after the execution is marked as stopped. */
  void interrupt(Duration timeout) {
    try {
      if (loadingBuiltinCount.get() == 0 && !timeout.isZero()) {
        context.interrupt(timeout);
      }
    } catch (TimeoutException e) {
      // The caller detects that the execution has not ended.
    }
  }

  void close() {
    context.close();
  }

  private Execution getExecution() {
    return requireNonNull(execution);
  }

  private TimerQueue.Owner getTimerOwner(int cellId) {
    return firingTimerOwner != null && firingTimerOwner.cellId() == cellId
        ? firingTimerOwner
        : new TimerQueue.Owner(cellId, getExecution().getCall());
  }

  /** Runs {@code loader} only if it can finish, since an aborted module load is not recoverable. */
  private Value loadUninterruptibly(Value loader) {
    if (loadingBuiltinCount.get() == 0
        && StackWalker.getInstance().walk(frames -> frames.limit(MAX_LOAD_STACK_DEPTH).count())
            == MAX_LOAD_STACK_DEPTH) {
      throw new NodeException("RangeError", "", "Maximum call stack size exceeded");
    }
    try {
      if (loadingBuiltinCount.getAndIncrement() == 0 && getExecution().isStopped()) {
        throw new NodeException("Error", "ABORT_ERR", "The cell was stopped.");
      }
      return loader.execute();
    } finally {
      loadingBuiltinCount.decrementAndGet();
    }
  }

  private Value evaluateScript(String name, String code) {
    try {
      return context.eval(createSource(name, code, "application/javascript"));
    } catch (PolyglotException e) {
      if (!e.isSyntaxError()) {
        throw e;
      }
      // Only the first line is used, since the other lines quote the generated wrapper code.
      String message = e.getGuestObject().getMember("message").asString();
      throw new NodeException("SyntaxError", "", message.lines().findFirst().orElse(""));
    }
  }

  private Value evaluateModule(String path) {
    String importSource = "export * as namespace from " + JavaScriptParser.quoteString(path);
    String name = ModuleFileSystem.SKY_JS_ROOT + "import.mjs";
    Source source = createSource(name, importSource, "application/javascript+module");
    return context.eval(source).getMember("namespace");
  }

  private static Source createSource(String name, String code, String mimeType) {
    return Source.newBuilder("js", code, name).mimeType(mimeType).cached(false).buildLiteral();
  }
}
