package dev.skyrepl.runtime.kernel.node;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.skyrepl.protocol.Json;
import org.graalvm.polyglot.Value;

/** The arguments of a call from JavaScript. */
public final class HostArguments {
  private final Value[] values;

  public HostArguments(Value... values) {
    this.values = values;
  }

  public Value getValue(int index) {
    return values[index];
  }

  public String getString(int index) {
    return values[index].asString();
  }

  public double getDouble(int index) {
    return values[index].asDouble();
  }

  public int getInt(int index) {
    return values[index].asInt();
  }

  public boolean getBoolean(int index) {
    return values[index].asBoolean();
  }

  public JsonNode getJson(int index) {
    try {
      return Json.MAPPER.readTree(getString(index));
    } catch (JsonProcessingException e) {
      throw NodeException.createInvalidValueError(e.getOriginalMessage());
    }
  }

  /** Returns a copy of the bytes of the typed array or DataView at {@code index}. */
  public byte[] getBytes(int index) {
    Value view = values[index];
    int length = view.getMember("byteLength").asInt();
    byte[] bytes = new byte[length];
    if (length > 0) {
      view.getMember("buffer").readBuffer(view.getMember("byteOffset").asLong(), bytes, 0, length);
    }
    return bytes;
  }
}
