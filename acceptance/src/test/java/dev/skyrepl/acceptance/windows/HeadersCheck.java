package dev.skyrepl.acceptance.windows;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.skyrepl.helper.platform.windows.com.ComGuid;
import dev.skyrepl.helper.platform.windows.com.ComMethod;
import dev.skyrepl.helper.platform.windows.uia.ControlPattern;
import dev.skyrepl.helper.platform.windows.uia.UiaConstants;
import dev.skyrepl.helper.platform.windows.uia.UiaProperty;
import dev.skyrepl.helper.platform.windows.win32.StructLayout;
import dev.skyrepl.helper.platform.windows.win32.Win32Api;
import dev.skyrepl.helper.platform.windows.win32.WinConstants;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Checks every Windows constant, GUID and signature in the backend against the C headers. */
class HeadersCheck {
  @AutoClose static final WineDesktop wine = new WineDesktop();

  @Test
  void constantValuesMatchHeaders() throws IllegalAccessException {
    Map<String, String> declaredValues = new TreeMap<>();
    for (Class<?> constantsClass : List.of(WinConstants.class, UiaConstants.class)) {
      for (Field constant : constantsClass.getFields()) {
        String cast = constant.getType() == int.class ? "(int)" : "";
        declaredValues.put(cast + constant.getName(), constant.get(null).toString());
      }
    }

    for (UiaProperty property : UiaProperty.values()) {
      declaredValues.put("UIA_" + toPascalCase(property) + "PropertyId", "" + property.id);
    }
    for (ControlPattern pattern : ControlPattern.values()) {
      declaredValues.put("UIA_" + toPascalCase(pattern) + "PatternId", "" + pattern.id);
    }

    assertThat(declaredValues)
        .hasSizeGreaterThan(200)
        .isEqualTo(evaluateExpressions(declaredValues.keySet(), "NUMBER"));
  }

  @Test
  void structLayoutsMatchHeaders() throws IllegalAccessException {
    Map<String, String> declaredValues = new TreeMap<>();
    for (Field constant : StructLayout.class.getFields()) {
      declaredValues.put(
          constant
              .getName()
              .replaceFirst("(.*)_SIZE$", "sizeof($1)")
              .replaceFirst("(.*)_(\\w+)$", "offsetof($1,$2)"),
          constant.get(null).toString());
    }

    assertThat(declaredValues)
        .isNotEmpty()
        .isEqualTo(evaluateExpressions(declaredValues.keySet(), "NUMBER"));
  }

  @Test
  void guidsMatchHeaders() {
    Map<String, String> declaredValues = new TreeMap<>();
    Stream.of(ComGuid.values())
        .forEach(guid -> declaredValues.put(guid.name(), guid.toGuid().toGuidString()));

    assertThat(declaredValues).isEqualTo(evaluateExpressions(declaredValues.keySet(), "NAME"));
  }

  @Test
  void vtableIndexesMatchHeaders() {
    Map<String, String> declaredValues = new TreeMap<>();
    for (ComMethod method : ComMethod.values()) {
      declaredValues.put(
          method.name().replaceFirst("(.*?)_(.*)", "offsetof($1Vtbl,$2)/8"),
          "" + method.getVtableIndex());
    }

    assertThat(declaredValues).isEqualTo(evaluateExpressions(declaredValues.keySet(), "NUMBER"));
  }

  @Test
  void comParameterTypesMatchHeaders() throws IOException {
    StringBuilder headers = new StringBuilder();
    for (String name : List.of("uiautomationclient.h", "unknwnbase.h", "objidl.h", "shobjidl.h")) {
      headers.append(Files.readString(WineDesktop.getHeaderDirectory().resolve(name)));
    }

    for (ComMethod method : ComMethod.values()) {
      List<String> name = List.of(method.name().split("_", 2));
      Matcher declarationMatcher =
          Pattern.compile(
                  "\\*%s\\)\\(\\s*%s ?\\* ?This([^)]*)\\)".formatted(name.get(1), name.get(0)))
              .matcher(headers);
      assertThat(declarationMatcher.find()).as("%s is declared", method).isTrue();
      assertThat(method.getParameterTypes())
          .as("%s(%s)", method, declarationMatcher.group(1))
          .isEqualTo(
              Stream.of(declarationMatcher.group(1).split(",", -1))
                  .skip(1)
                  .map(HeadersCheck::toTypeCode)
                  .collect(joining()));
    }
  }

  /** A call with the wrong argument count, or to an undeclared function, fails to compile. */
  @Test
  void functionAritiesMatchHeaders() {
    List<String> calls =
        Stream.of(Win32Api.User32Library.class, Win32Api.Kernel32Library.class)
            .flatMap(library -> Stream.of(library.getDeclaredMethods()))
            .map(
                function ->
                    "sizeof(%s(%s))>0"
                        .formatted(
                            function.getName(),
                            function.getName().equals("WindowFromPoint")
                                ? "(POINT){0}"
                                : String.join(
                                    ",", Collections.nCopies(function.getParameterCount(), "0"))))
            .toList();

    assertThat(evaluateExpressions(calls, "NUMBER")).hasSameSizeAs(calls);
  }

  private static String toPascalCase(Enum<?> constant) {
    return Stream.of(constant.name().split("_", -1))
        .map(word -> word.charAt(0) + word.substring(1).toLowerCase(Locale.ROOT))
        .collect(joining());
  }

  private static String toTypeCode(String parameter) {
    if (parameter.matches("(?s).*(\\*|\\b(VARIANT|BSTR|REFIID|REFGUID|UIA_HWND|LP\\w+)\\b).*")) {
      return "p";
    }
    return parameter.contains("double") ? "d" : "i";
  }

  /** Compiles and runs a C program, and returns the value of each of {@code expressions}. */
  private static Map<String, String> evaluateExpressions(
      Collection<String> expressions, String macroName) {
    String sourcePath = WineDesktop.WORK_DIRECTORY + "\\values.c";
    WineDesktop.writeFile(
        sourcePath,
        """
        #include "headers.h"
        #define NUMBER(...) printf("%%s=%%I64d\\n", #__VA_ARGS__, (long long)(__VA_ARGS__));
        #define NAME(id) StringFromGUID2(&id, text, 40); printf("%%s=%%ls\\n", #id, text);
        wchar_t text[40];
        int main(void) { %s }
        """
            .formatted(
                expressions.stream()
                    .map(expression -> macroName + "(" + expression + ")")
                    .collect(joining("\n"))));
    wine.compileSource(
        WineDesktop.toHostPath(sourcePath),
        WineDesktop.WORK_DIRECTORY + "\\values.exe",
        "-Wno-format");
    return wine.runForOutput(WineDesktop.WORK_DIRECTORY + "\\values.exe")
        .lines()
        .map(line -> line.split("=", 2))
        .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
  }
}
