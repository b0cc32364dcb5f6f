package dev.skyrepl.runtime.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skyrepl.runtime.kernel.source.CellRewriter;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BindingsTest {
  @AutoClose private static final TestKernel repl = new TestKernel();

  @Test
  void allDeclarationKindsPersistAndAllowRedeclaration() {
    repl.runExpectingSuccess(
        "var a = 1; let b = 2; const [c, {d}] = [3, {d: 4}]; function e() { return 5 } class F { n = 6 } import {sep as g} from 'path'");
    assertThat(repl.runExpectingSuccess("[a, b, c, d, e(), new F().n, g].join()"))
        .isEqualTo("1,2,3,4,5,6,/");

    repl.runExpectingSuccess(
        "const a = 'a'; function b() {} class c {} let d; let e = 'e'; var F = 'f'; const g = 'g'");
    assertThat(repl.runExpectingSuccess("[a, b.name, c.name, d, e, F, g].join()"))
        .isEqualTo("a,b,c,,e,f,g");
  }

  @Test
  void nestedVarPersistsButBlockScopedNamesDoNot() {
    repl.runExpectingSuccess(
        "{ let inner = 1; function local() {} var nested = 2 } for (const item of [1]); for (var i = 0; i < 3; i++);");
    assertThat(
            repl.runExpectingSuccess("[typeof inner, typeof local, typeof item, nested, i].join()"))
        .isEqualTo("undefined,undefined,undefined,2,3");
  }

  @Test
  void failedDeclarationAllowsRedeclaration() {
    repl.runExpectingError(
        "const before = 1; const failedBinding = await Promise.reject(new Error('no')); let after = 2");
    assertThat(
            repl.runExpectingSuccess(
                "[before, typeof failedBinding, 'after' in globalThis].join()"))
        .isEqualTo("1,undefined,false");

    repl.runExpectingSuccess("const failedBinding = 'redeclared'");
    repl.runExpectingError("const failedBinding = null.x");
    assertThat(repl.runExpectingSuccess("failedBinding")).isEqualTo("redeclared");
  }

  @Test
  void unhandledRejectionIsReportedAndPreservesBindings() {
    assertThat(
            repl.runExpectingSuccess(
                "const retained = 7; Promise.reject(new Error('unhandled')); 'done'"))
        .contains("Unhandled promise rejection: Error: unhandled")
        .endsWith("done");
    assertThat(repl.runExpectingSuccess("retained")).isEqualTo("7");
  }

  @Test
  void syntaxErrorReportsLocationAndDeclaresNothing() {
    assertThat(repl.runExpectingError("var early = 1; function hoisted() {}\nlet x = ;"))
        .startsWith("SyntaxError")
        .contains("  line 2: let x = ;\n                  ^");
    assertThat(repl.runExpectingError("var early = 1;\n/(/"))
        .contains("SyntaxError", ":2")
        .doesNotContain("__sky");
    assertThat(repl.runExpectingSuccess("['early' in globalThis, typeof hoisted].join()"))
        .isEqualTo("false,undefined");
  }

  @Test
  void earlierFunctionsResolveLatestBindings() {
    repl.runExpectingSuccess(
        "let count = 1; function helper() { return 'old' } function both() { return count + helper() }");
    repl.runExpectingSuccess("count = 2; function helper() { return 'new' }");
    assertThat(repl.runExpectingSuccess("both()")).isEqualTo("2new");
  }

  @Test
  void topLevelNamesAreGlobalThisProperties() {
    assertThat(
            repl.runExpectingSuccess(
                "const shared = 1; globalThis.shared = shared + 1; undeclared = 3; [shared, globalThis.undeclared].join()"))
        .isEqualTo("2,3");
  }

  @Test
  void enforcesConstAndTemporalDeadZoneWithinCell() {
    assertThat(repl.runExpectingError("const fixed = 1; fixed++"))
        .contains("TypeError: Assignment to constant");
    assertThat(repl.runExpectingError("uninitialized; let uninitialized = 1"))
        .contains("Cannot access 'uninitialized' before initialization");
    assertThat(repl.runExpectingSuccess("fixed = 5; fixed")).isEqualTo("5");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          'text' // comment                          | text
          ({a: [1]})                                 | { a: [ 1 ] }
          await Promise.resolve(null)                | null
          1, 2                                       | 2
          if (false) 1; else { 2 }                   | 2
          try { null.x } catch (e) { e.name }        | TypeError
          globalThis.assigned = 1                    | ""
          let declared = 1                           | ""
          undefined                                  | ""
          for (let n = 0; n < 2; n++) n              | ""
          nodeRepl.write('only this'); 1             | only this
          new Promise((r) => setTimeout(r, 5, 'x'))  | x
          new Promise(() => {})                      | Promise { <pending> }
          """)
  void cellWithoutOutputPrintsFinalExpression(String code, String expectedText) {
    assertThat(repl.runExpectingSuccess(code)).isEqualTo(expectedText);
  }

  @Test
  void stackTraceContainsOnlyCellFrames() {
    repl.runExpectingSuccess("\nfunction fails() {\n  JSON.parse('{');\n}");
    assertThat(repl.runExpectingError("const {a} = {\n};\nawait 0;\n[1].forEach(() => fails());"))
        .matches(
            "Uncaught SyntaxError: .*\n    at fails \\(cell-\\d+:3\\)\n    at cell-\\d+:4\n  line 4: \\[1].forEach.*");
    assertThat(repl.runExpectingError("throw {code: 1}")).isEqualTo("Uncaught { code: 1 }");
    assertThat(repl.runExpectingError("process.exit()")).contains("Cells have no process");
  }

  @ParameterizedTest
  @ValueSource(strings = {"\uFEFF%s", "#!/usr/bin/env sky-repl\n%s"})
  void ignoresByteOrderMarkShebangAndCrlf(String template) {
    String code = "const text = `a\nb`;\nconsole.log(JSON.stringify(text));\nnull.x";
    String expectedText = repl.runExpectingError((template.contains("#!") ? "\n" : "") + code);
    String actualText = repl.runExpectingError(template.formatted(code).replace("\n", "\r\n"));
    assertThat(actualText.replaceAll("cell-\\d+", ""))
        .isEqualTo(expectedText.replaceAll("cell-\\d+", ""))
        .startsWith("\"a\\nb\"");
  }

  @Test
  void rejectsOversizedOrDeeplyNestedCode() {
    assertThat(repl.runExpectingError("'" + "é".repeat(600_000) + "'")).contains("at most 1 MB");
    assertThat(repl.runExpectingError("[".repeat(400_000) + "]".repeat(400_000)))
        .contains("nested too deeply");
  }

  @Test
  void infiniteRecursionThrowsRangeError() {
    assertThat(
            repl.runExpectingError(
                "const retained = 1; function recurse() { recurse() } recurse()"))
        .contains("RangeError: Maximum call stack size exceeded")
        .hasLineCount(3);
    assertThat(
            repl.runExpectingError(
                "const loop = {toJSON: () => JSON.stringify(loop)}; JSON.stringify(loop)"))
        .contains("RangeError");
    assertThat(repl.runExpectingSuccess("({retained})")).isEqualTo("{ retained: 1 }");
  }

  @Test
  void builtinLoadsAfterFirstUseNearStackLimit() throws IOException {
    try (TestKernel isolatedRepl = new TestKernel()) {
      isolatedRepl.runExpectingSuccess(
          "function recurse(n) { try { recurse(n + 1) } catch (e) { if (n % 100) throw e; Buffer.from('a') } } recurse(0)");
      assertThat(isolatedRepl.runExpectingSuccess("Buffer.from('a')")).isEqualTo("<Buffer 61>");
    }
  }

  @Test
  void replacedBuiltinsAreReportedAndRestoredByReset() throws IOException {
    try (TestKernel isolatedRepl = new TestKernel()) {
      assertThat(
              isolatedRepl.runExpectingSuccess(
                  "JSON.parse = null; const Promise = 1, JSON = 2, Map = 3, URL = 4; console = Object = Error = null"))
          .contains(
              "replaced the global Promise",
              "replaced the global JSON",
              "replaced the global console");
      assertThat(
              isolatedRepl.runExpectingSuccess(
                  "import {pathToFileURL as url} from 'url'; await sky.click({to: url('/a').href})"))
          .isEqualTo("{ to: 'file:///a' }");
      assertThat(isolatedRepl.runExpectingError("console.log(1)")).contains("TypeError", "line 1");

      isolatedRepl.kernel.reset().join();
      assertThat(isolatedRepl.runExpectingSuccess("console.log(typeof url, JSON.parse('1'))"))
          .isEqualTo("undefined 1\n");
    }
  }

  @Test
  void detectsIncompleteCode() {
    assertThat(List.of("if (a) {", "f(1,", "`a", "/* a", "a +"))
        .allMatch(CellRewriter::isIncomplete);
    assertThat(List.of("a", "a b", ")", "")).noneMatch(CellRewriter::isIncomplete);
  }
}
