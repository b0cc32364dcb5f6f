package dev.skyrepl.protocol;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** An enum whose constants are serialized in lower case. */
public interface WireName {
  /** Returns the constant of {@code type} that is serialized as {@code wireName}. */
  static <E extends Enum<E> & WireName> Optional<E> findConstant(Class<E> type, String wireName) {
    return Arrays.stream(type.getEnumConstants())
        .filter(constant -> constant.getWireName().equals(wireName))
        .findAny();
  }

  String name();

  @JsonValue
  default String getWireName() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Returns the alternative names that are accepted in arguments. */
  default List<String> getAliases() {
    return List.of();
  }
}
