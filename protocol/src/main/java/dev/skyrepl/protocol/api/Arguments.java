package dev.skyrepl.protocol.api;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.skyrepl.protocol.ErrorCode;
import dev.skyrepl.protocol.Json;
import dev.skyrepl.protocol.SkyException;
import dev.skyrepl.protocol.Spelling;
import dev.skyrepl.protocol.WireName;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Checks a script's arguments against the method table and builds the parameter record. Errors name
 * the field and the kind of value found, never a string's content, which may be a secret.
 */
public final class Arguments {
  private static final Pattern DIGITS = Pattern.compile("\\d{1,18}");

  private final Method method;

  private Arguments(Method method) {
    this.method = method;
  }

  /** Returns an instance of {@link Method#params}, or throws {@code invalid_argument}. */
  public static Record read(Method method, JsonNode args) {
    return new Arguments(method).object(method.params(), isAbsent(args) ? Json.object() : args, "");
  }

  private Record object(Class<?> type, JsonNode node, String path) {
    if (!node.isObject()) {
      throw wrong(path.isEmpty() ? "the argument" : path, "an object", node);
    }
    String prefix = path.isEmpty() ? "" : path + ".";
    List<String> known = Field.allOf(type).stream().map(Field::name).toList();
    for (Map.Entry<String, JsonNode> given : node.properties()) {
      String name = given.getKey();
      Optional<String> meant =
          known.contains(name) ? Optional.empty() : Spelling.nearMiss(name, known);
      if (meant.isPresent()) {
        throw invalid(
            "there is no field %s%s. Did you mean %s?".formatted(prefix, name, meant.get()));
      }
    }
    return construct(type, node, prefix);
  }

  private Record construct(Class<?> type, JsonNode node, String prefix) {
    List<Field> fields = Field.declaredBy(type);
    @Nullable Object[] values = new Object[fields.size()];
    for (int i = 0; i < values.length; i++) {
      Field field = fields.get(i);
      JsonNode given = node.path(field.name());
      if (field.inline()) {
        values[i] = construct((Class<?>) field.type(), node, prefix);
      } else if (!isAbsent(given)) {
        values[i] = value(field.type(), given, prefix + field.name());
      } else if (!field.optional()) {
        throw invalid(prefix + field.name() + " is required.");
      }
      if (field.name().equals("timeout_ms") && values[i] instanceof Integer ms && ms < 0) {
        throw invalid("timeout_ms must not be negative.");
      }
    }
    try {
      return (Record) type.getDeclaredConstructors()[0].newInstance(values);
    } catch (InvocationTargetException e) {
      throw invalid(requireNonNull(e.getCause()).getMessage() + ".");
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  private Object value(Type type, JsonNode node, String path) {
    if (type instanceof ParameterizedType list) {
      return list(list.getActualTypeArguments()[0], node, path);
    }
    Class<?> wanted = (Class<?>) type;
    if (wanted == String.class) {
      return require(node.isTextual(), path, "a string", node).asText();
    } else if (wanted == Boolean.class) {
      return require(node.isBoolean(), path, "true or false", node).asBoolean();
    } else if (wanted == Double.class) {
      return require(node.isNumber(), path, "a number", node).asDouble();
    } else if (wanted == Integer.class || wanted == int.class) {
      return Math.clamp(whole(node, path), Integer.MIN_VALUE, Integer.MAX_VALUE);
    } else if (wanted == long.class) {
      return whole(node, path);
    } else if (wanted == Scalar.class) {
      boolean scalar = node.isValueNode() && !node.isNull();
      return new Scalar(require(scalar, path, "a string, a number or a boolean", node).asText());
    } else if (wanted == TextMatch.class) {
      return node.path("regexp").isTextual()
          ? new TextMatch(node.path("regexp").asText(), node.path("flags").asText())
          : new TextMatch(
              require(node.isTextual(), path, "a string or a RegExp", node).asText(), null);
    } else if (wanted == Where.WindowRef.class) {
      require(node.isObject() || node.isNumber(), path, "a Window from list_windows", node);
      return new Where.WindowRef(whole(node.isObject() ? node.path("id") : node, path + ".id"));
    } else if (wanted.isEnum()) {
      return choice((WireName[]) wanted.getEnumConstants(), node, path);
    }
    return object(wanted, node, path);
  }

  /** A lone string stands for a list of one. */
  private List<Object> list(Type element, JsonNode node, String path) {
    if (element == String.class && node.isTextual()) {
      return List.of(node.asText());
    }
    require(node.isArray(), path, "an array", node);
    return IntStream.range(0, node.size())
        .mapToObj(i -> value(element, node.path(i), path + "[" + i + "]"))
        .toList();
  }

  private long whole(JsonNode node, String path) {
    if (node.isTextual() && DIGITS.matcher(node.asText()).matches()) {
      return Long.parseLong(node.asText());
    }
    return require(node.canConvertToExactIntegral(), path, "a whole number", node).asLong();
  }

  private WireName choice(WireName[] choices, JsonNode node, String path) {
    String given = node.asText().toLowerCase(Locale.ROOT);
    for (WireName choice : choices) {
      if (choice.wireName().equals(given) || choice.aliases().contains(given)) {
        return choice;
      }
    }
    List<String> names = Arrays.stream(choices).map(WireName::wireName).toList();
    throw invalid(path + " must be one of " + String.join(", ", names) + ".");
  }

  private JsonNode require(boolean fits, String path, String expected, JsonNode node) {
    if (!fits) {
      throw wrong(path, expected, node);
    }
    return node;
  }

  private SkyException wrong(String path, String expected, JsonNode node) {
    String found =
        switch (node.getNodeType()) {
          case STRING -> "a string";
          case ARRAY -> "an array";
          case OBJECT -> "an object";
          case MISSING -> "undefined";
          default -> node.toString();
        };
    return invalid("%s must be %s, not %s.".formatted(path, expected, found));
  }

  private SkyException invalid(String problem) {
    return new SkyException(ErrorCode.INVALID_ARGUMENT, method.wireName() + ": " + problem);
  }

  private static boolean isAbsent(JsonNode node) {
    return node.isNull() || node.isMissingNode();
  }
}
