package dev.skyrepl.runtime.kernel;

import com.oracle.truffle.js.lang.JavaScriptLanguage;
import com.oracle.truffle.js.nodes.promise.BuiltinPromiseRejectionTracker;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.JSContextOptions.UnhandledRejectionsTrackingMode;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.builtins.JSCollectionIteratorObject;
import com.oracle.truffle.js.runtime.builtins.JSPromise;
import com.oracle.truffle.js.runtime.builtins.JSPromiseObject;
import com.oracle.truffle.js.runtime.builtins.JSProxyObject;
import com.oracle.truffle.js.runtime.builtins.JSSetIteratorObject;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import com.oracle.truffle.js.runtime.util.JSHashMap;
import dev.skyrepl.runtime.kernel.node.HostArguments;
import dev.skyrepl.runtime.kernel.node.HostFunctionRegistry;
import java.lang.reflect.Field;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Value;

/**
 * Engine state that JavaScript cannot access, such as a promise's state. GraalJS has no public API
 * for it, so this class depends on the pinned version.
 */
final class EngineInternals {
  private static final Field RECEIVER_FIELD = findReceiverField();

  private EngineInternals() {}

  static void registerFunctions(HostFunctionRegistry host) {
    host.addFunction("getClassName", args -> getClassName(unwrapReceiver(args)));
    host.addFunction("getPromiseState", args -> getPromiseState(unwrapPromise(args)));
    host.addFunction("getPromiseResult", args -> unwrapPromise(args).getPromiseResult());
    host.addFunction(
        "getProxyTarget",
        args ->
            unwrapReceiver(args) instanceof JSProxyObject proxy ? proxy.getProxyTarget() : null);
    host.addVoidFunction(
        "peekIterator", args -> peekIterator(unwrapReceiver(args), args.getValue(1)));
  }

  /** Returns the engine's own realm object. Must be called while {@code context} is idle. */
  static JSRealm getRealm(Context context) {
    return JavaScriptLanguage.getJSRealm(context);
  }

  /**
   * Replaces the rejection tracker with an empty one. The tracker retains the reason of every
   * unhandled rejection after it has been reported. For a stopped cell that reason is the interrupt
   * exception, whose stack frames reference the cell's locals and call arguments.
   */
  static void clearRejections(JSRealm realm) {
    JSContext context = realm.getContext();
    context.setPromiseRejectionTracker(
        realm.getAgent(),
        new BuiltinPromiseRejectionTracker(context, UnhandledRejectionsTrackingMode.HANDLER));
  }

  private static String getClassName(Object value) {
    return value instanceof JSDynamicObject object ? object.getClassName().toString() : "";
  }

  private static JSPromiseObject unwrapPromise(HostArguments args) {
    return (JSPromiseObject) unwrapReceiver(args);
  }

  private static String getPromiseState(JSPromiseObject promise) {
    return switch (promise.getPromiseState()) {
      case JSPromise.PENDING -> "pending";
      case JSPromise.FULFILLED -> "fulfilled";
      default -> "rejected";
    };
  }

  private static void peekIterator(Object object, Value callback) {
    if (object instanceof JSCollectionIteratorObject iterator) {
      for (JSHashMap.Cursor cursor = iterator.getNextIndex().copy(); cursor.advance(); ) {
        Object value =
            iterator instanceof JSSetIteratorObject ? cursor.getKey() : cursor.getValue();
        switch (iterator.getIterationKind()) {
          case JSRuntime.ITERATION_KIND_KEY -> callback.executeVoid(cursor.getKey());
          case JSRuntime.ITERATION_KIND_VALUE -> callback.executeVoid(value);
          default -> callback.executeVoid(cursor.getKey(), value);
        }
      }
    }
  }

  private static Object unwrapReceiver(HostArguments args) {
    try {
      return RECEIVER_FIELD.get(args.getValue(0));
    } catch (IllegalAccessException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }

  private static Field findReceiverField() {
    try {
      Field receiver = Value.class.getSuperclass().getDeclaredField("receiver");
      receiver.setAccessible(true);
      return receiver;
    } catch (NoSuchFieldException e) {
      throw new LinkageError("This GraalJS version has no Value.receiver field", e);
    }
  }
}
