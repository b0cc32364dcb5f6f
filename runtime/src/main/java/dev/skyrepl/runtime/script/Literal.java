package dev.skyrepl.runtime.script;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.POJONode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.skyrepl.protocol.api.Method;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Writes the arguments of {@code sky} calls as source. No text can leave its quotes. */
public final class Literal {
  private static final Pattern IDENTIFIER = Pattern.compile("[A-Za-z_]\\w*");

  private Literal() {}

  /** A value that is written as it stands, such as the name of a variable. */
  public static JsonNode source(String code) {
    return new POJONode(code);
  }

  public static String call(Method method, JsonNode args) {
    return "sky." + method.getWireName() + "(" + (args.isEmpty() ? "" : of(args)) + ")";
  }

  private static String of(JsonNode value) {
    if (value instanceof POJONode source) {
      return String.valueOf(source.getPojo());
    } else if (value.isArray()) {
      return value.valueStream().map(Literal::of).collect(Collectors.joining(", ", "[", "]"));
    } else if (value.path("regexp").isTextual()) {
      return "new RegExp(%s, %s)"
          .formatted(value.path("regexp"), new TextNode(value.path("flags").asText()));
    } else if (value.isObject()) {
      return value
          .propertyStream()
          .map(field -> key(field.getKey()) + ": " + of(field.getValue()))
          .collect(Collectors.joining(", ", "{ ", " }"));
    }
    return value.toString();
  }

  private static String key(String name) {
    return IDENTIFIER.matcher(name).matches() ? name : new TextNode(name).toString();
  }
}
