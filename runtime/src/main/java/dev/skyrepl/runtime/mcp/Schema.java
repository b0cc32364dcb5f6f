package dev.skyrepl.runtime.mcp;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.skyrepl.protocol.Json;
import dev.skyrepl.protocol.WireName;
import dev.skyrepl.protocol.api.Field;
import dev.skyrepl.protocol.api.Scalar;
import dev.skyrepl.protocol.api.TextMatch;
import dev.skyrepl.protocol.api.Where;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.HashSet;
import java.util.Set;

/** The JSON Schema of a method's arguments, from the method table. */
final class Schema {
  private Schema() {}

  /** Uses no {@code $ref}, which several hosts drop. */
  static ObjectNode of(Class<?> record) {
    return object(record, Set.of());
  }

  private static ObjectNode object(Class<?> record, Set<Class<?>> enclosing) {
    ObjectNode schema = type("object");
    if (enclosing.contains(record)) {
      return schema;
    }
    Set<Class<?>> within = new HashSet<>(enclosing);
    within.add(record);
    ObjectNode properties = schema.putObject("properties");
    for (Field field : Field.getFlattenedFields(record)) {
      ObjectNode property = of(field.type(), within);
      if (!field.doc().isEmpty() && !property.has("description")) {
        property.put("description", field.doc());
      }
      properties.set(field.name(), property);
      if (!field.optional()) {
        schema.withArrayProperty("required").add(field.name());
      }
    }
    return schema;
  }

  private static ObjectNode of(Type type, Set<Class<?>> enclosing) {
    if (type instanceof ParameterizedType list) {
      return type("array").set("items", of(list.getActualTypeArguments()[0], enclosing));
    }
    Class<?> plain = (Class<?>) type;
    if (plain == String.class || plain == TextMatch.class) {
      return type("string");
    } else if (plain == Boolean.class) {
      return type("boolean");
    } else if (plain == Double.class) {
      return type("number");
    } else if (plain == Integer.class || plain == int.class || plain == long.class) {
      return type("integer");
    } else if (plain == Where.WindowRef.class) {
      return type("integer").put("description", "A window's id, instead of app.");
    } else if (plain == Scalar.class) {
      ObjectNode schema = Json.createObject();
      schema.putArray("anyOf").add(type("string")).add(type("number")).add(type("boolean"));
      return schema;
    } else if (plain.isEnum()) {
      ObjectNode schema = type("string");
      for (Object choice : plain.getEnumConstants()) {
        schema.withArrayProperty("enum").add(((WireName) choice).getWireName());
      }
      return schema;
    }
    return object(plain, enclosing);
  }

  private static ObjectNode type(String name) {
    return Json.createObject().put("type", name);
  }
}
