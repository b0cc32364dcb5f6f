package dev.skyrepl.runtime.kernel.guide;

import dev.skyrepl.protocol.api.Method;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Writes docs/api.md from the method table. */
final class ApiPage {
  private ApiPage() {}

  static String text() {
    StringBuilder page =
        new StringBuilder(
            """
            <!-- Generated from the method table by scripts/generate. -->

            # The `sky` API

            Every method is async and takes one object. A field marked `?` may be left out. A refused call
            throws an error with `code` and `sent`. In a cell, `await sky.documentation("click")` prints
            one entry of this page, and [sky.d.ts](../sky-js/sky.d.ts) has it all for an editor.

            | Method | Kind | Gives |
            |---|---|---|
            """);
    for (Method method : Method.values()) {
      page.append(
          "| [`%s`](#%1$s) | %s | %s |\n"
              .formatted(
                  method.getWireName(),
                  method.getKind().name().toLowerCase(Locale.ROOT),
                  type(ApiTypes.formatType(method.getResultType()))));
    }
    page.append("\n## Methods\n");
    for (Method method : Method.values()) {
      page.append("\n### %s\n\n%s\n".formatted(method.getWireName(), method.getDescription()))
          .append(fields(method.getParamsType()));
    }
    page.append("\n## Types\n");
    ApiTypes.getNamedTypes()
        .forEach((name, record) -> page.append("\n### " + name + "\n").append(fields(record)));
    return page.toString();
  }

  private static String fields(Class<?> record) {
    ApiTypes.ObjectType shape = ApiTypes.describeRecord(record);
    StringBuilder text = new StringBuilder();
    if (!shape.bases().isEmpty()) {
      text.append(
          shape.bases().stream()
              .map(ApiPage::type)
              .collect(Collectors.joining(", ", "\nTakes the fields of ", ".\n")));
    }
    if (!shape.members().isEmpty()) {
      text.append("\n| Field | Type | |\n|---|---|---|\n");
    }
    for (ApiTypes.Member member : shape.members()) {
      text.append(
          "| `%s%s` | %s | %s |\n"
              .formatted(
                  member.name(), member.optional() ? "?" : "", type(member.type()), member.doc()));
    }
    return text.toString();
  }

  /** Links the named types, and escapes the bars that would end a table's cell. */
  private static String type(String spelling) {
    Set<String> named = ApiTypes.getNamedTypes().keySet();
    return Pattern.compile("\\w+")
        .matcher(spelling.replace("|", "\\|").replace("[]", "\\[\\]"))
        .replaceAll(
            word ->
                named.contains(word.group())
                    ? "[$0](#" + word.group().toLowerCase(Locale.ROOT) + ")"
                    : "$0");
  }
}
