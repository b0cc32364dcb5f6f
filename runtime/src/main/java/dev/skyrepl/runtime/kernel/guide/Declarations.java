package dev.skyrepl.runtime.kernel.guide;

import dev.skyrepl.protocol.ErrorCode;
import dev.skyrepl.protocol.Sent;
import dev.skyrepl.protocol.api.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The {@code sky} API as TypeScript: whole for sky.d.ts, and by the piece for the REPL's help. */
final class Declarations {
  private Declarations() {}

  static String file() {
    String types =
        ApiTypes.named().values().stream()
            .map(type -> "export " + declare(type, true))
            .collect(Collectors.joining("\n\n"));
    String methods =
        Arrays.stream(Method.values())
            .map(
                method ->
                    ("/** " + method.getDescription() + " */\n" + signature(method, true)).indent(2))
            .collect(Collectors.joining("\n"));
    return """
        // Generated from the method table by scripts/generate.

        %s

        /** What a refused or failed call throws. */
        export interface SkyError extends Error {
          code: %s;
          /** Whether input reached the desktop. */
          sent: %s;
        }

        export interface Sky {
          target: "linux" | "windows" | "mac";

          /** A topic of the guide, a method or a type. Without one, the list of them. */
          documentation(subject?: string): Promise<string>;

        %s}

        export const sky: Sky;
        """
        .formatted(types, ApiTypes.spell(ErrorCode.class), ApiTypes.spell(Sent.class), methods);
  }

  /** A method or a type, followed by the types that it names. */
  static String help(String name) {
    Map<String, Class<?>> types = ApiTypes.named();
    Class<?> type = types.remove(name);
    String own =
        type != null
            ? declare(type, false)
            : Method.findByWireName(name)
                .map(method -> method.getDescription() + "\n\nsky." + signature(method, false))
                .orElseThrow();
    StringBuilder text = new StringBuilder(own);
    Matcher mention = Pattern.compile("(?m)(?:[:&|] |<)([A-Z]\\w+)").matcher(text);
    for (int from = 0; mention.find(from); ) {
      from = mention.end();
      Class<?> mentioned = types.remove(mention.group(1));
      if (mentioned != null) {
        text.append("\n\n").append(declare(mentioned, false));
      }
    }
    return text.toString();
  }

  private static String signature(Method method, boolean asFile) {
    ApiTypes.Shape shape = ApiTypes.shapeOf(method.getParamsType());
    boolean optional =
        shape.bases().isEmpty() && shape.members().stream().allMatch(ApiTypes.Member::optional);
    return "%s(args%s: %s): Promise<%s>;"
        .formatted(
            method.getWireName(),
            optional ? "?" : "",
            spell(shape, asFile),
            ApiTypes.spell(method.getResultType()));
  }

  private static String declare(Class<?> type, boolean asFile) {
    return "type " + type.getSimpleName() + " = " + spell(ApiTypes.shapeOf(type), asFile) + ";";
  }

  private static String spell(ApiTypes.Shape shape, boolean asFile) {
    List<String> parts = new ArrayList<>(shape.bases());
    if (!shape.members().isEmpty()) {
      parts.add(
          shape.members().stream()
              .map(member -> spell(member, asFile).indent(2))
              .collect(Collectors.joining("", "{\n", "}")));
    }
    return String.join(" & ", parts);
  }

  private static String spell(ApiTypes.Member member, boolean asFile) {
    String line = member.name() + (member.optional() ? "?: " : ": ") + member.type() + ";";
    if (member.doc().isEmpty()) {
      return line;
    }
    return asFile ? "/** " + member.doc() + " */\n" + line : line + " // " + member.doc();
  }
}
