package dev.skyrepl.runtime.kernel.node;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.Value;
import org.graalvm.polyglot.proxy.ProxyExecutable;
import org.graalvm.polyglot.proxy.ProxyObject;
import org.jspecify.annotations.Nullable;

/**
 * The Java functions that sky-js calls, as host.d.ts declares them. A cell that tries can reach
 * them too, so each makes its own checks.
 */
public final class HostFunctions {
  /** Returns a primitive, a string, a JavaScript value, or bytes. */
  public interface Body {
    @Nullable Object apply(HostArguments args);
  }

  private final Map<String, Object> functions = new HashMap<>();
  private @Nullable Value errorFactory;

  public void add(String name, Body body) {
    functions.put(name, (ProxyExecutable) values -> call(body, values));
  }

  public void addAction(String name, Consumer<HostArguments> action) {
    add(
        name,
        args -> {
          action.accept(args);
          return null;
        });
  }

  public ProxyObject asObject() {
    return ProxyObject.fromMap(functions);
  }

  /** Sets the function of type, code and message that makes the errors JavaScript sees. */
  public void throwThrough(Value factory) {
    errorFactory = factory;
  }

  private @Nullable Object call(Body body, Value[] values) {
    try {
      Object result = body.apply(new HostArguments(values));
      return result instanceof byte[] bytes ? ByteBuffer.wrap(bytes) : result;
    } catch (PolyglotException e) {
      throw e;
    } catch (NodeException e) {
      throw raise(e);
    } catch (RuntimeException e) {
      throw raise(NodeException.invalidValue(String.valueOf(e.getMessage())));
    }
  }

  private RuntimeException raise(NodeException e) {
    return errorFactory == null
        ? e
        : errorFactory.execute(e.type(), e.code(), e.getMessage()).throwException();
  }
}
