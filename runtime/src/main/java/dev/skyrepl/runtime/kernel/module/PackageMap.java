package dev.skyrepl.runtime.kernel.module;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Resolves a path in the {@code exports} or {@code imports} field of a package.json. */
final class PackageMap {
  private PackageMap() {}

  /**
   * Returns the target of {@code key}, such as ".", "./feature" or "#internal", or null.
   *
   * @param condition "import" or "require"
   */
  static @Nullable String resolveTarget(JsonNode map, String key, String condition) {
    List<String> mapKeys = map.propertyStream().map(Map.Entry::getKey).toList();
    if (mapKeys.stream().noneMatch(name -> name.startsWith(".") || name.startsWith("#"))) {
      return key.equals(".") ? selectConditionalTarget(map, condition) : null;
    }
    if (map.has(key)) {
      return selectConditionalTarget(map.path(key), condition);
    }
    String pattern =
        mapKeys.stream()
            .filter(candidate -> matchesPattern(candidate, key))
            .max(
                Comparator.<String>comparingInt(candidate -> candidate.indexOf('*'))
                    .thenComparingInt(String::length))
            .orElse(null);
    String target = pattern == null ? null : selectConditionalTarget(map.path(pattern), condition);
    if (pattern == null || target == null) {
      return null;
    }
    int wildcardIndex = pattern.indexOf('*');
    return target.replace(
        "*", key.substring(wildcardIndex, key.length() - (pattern.length() - wildcardIndex - 1)));
  }

  private static boolean matchesPattern(String pattern, String key) {
    int wildcardIndex = pattern.indexOf('*');
    return wildcardIndex >= 0
        && key.length() >= pattern.length()
        && key.startsWith(pattern.substring(0, wildcardIndex))
        && key.endsWith(pattern.substring(wildcardIndex + 1));
  }

  private static @Nullable String selectConditionalTarget(JsonNode target, String condition) {
    if (target.isTextual()) {
      return target.asText();
    }
    Stream<JsonNode> candidates =
        target.isArray()
            ? target.valueStream()
            : target.properties().stream()
                .filter(entry -> List.of(condition, "node", "default").contains(entry.getKey()))
                .map(Map.Entry::getValue);
    return candidates
        .flatMap(candidate -> Stream.ofNullable(selectConditionalTarget(candidate, condition)))
        .findFirst()
        .orElse(null);
  }
}
