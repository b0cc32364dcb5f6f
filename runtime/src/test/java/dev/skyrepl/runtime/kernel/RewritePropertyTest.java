package dev.skyrepl.runtime.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.concurrent.atomic.AtomicInteger;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.AfterContainer;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Source;

/** The test oracle is an unmodified engine, which runs each program as an ES module. */
class RewritePropertyTest {
  private static final String LOGGING_SETUP_CODE =
      """
      globalThis.logged = [];
      globalThis.log = (...values) => { logged.push(JSON.stringify(values, (_, v) => typeof v === 'function' ? [v.name, v.at] : v)) };
      globalThis.line = () => Number(/:(\\d+)/.exec(new Error().stack.split('\\n')[2])[1]);
      """;
  private static final String DRAIN_LOG_CODE = "logged.splice(0).join('\\n')";

  private static final TestKernel repl = new TestKernel();
  private static final Context referenceContext =
      Context.newBuilder("js").option("engine.WarnInterpreterOnly", "false").build();
  private static final AtomicInteger programCount = new AtomicInteger();

  static {
    repl.runExpectingSuccess(LOGGING_SETUP_CODE);
    referenceContext.eval("js", LOGGING_SETUP_CODE);
  }

  @AfterContainer
  static void close() throws IOException {
    referenceContext.close();
    repl.close();
  }

  @Property(seed = "3", tries = 300, shrinking = ShrinkingMode.OFF)
  void rewritePreservesSemanticsAndLineNumbersAndPersistsNames(@ForAll long seed) {
    ProgramGenerator generator =
        new ProgramGenerator(seed, "p" + programCount.incrementAndGet() + "_");
    String code = generator.generate();
    referenceContext.eval(Source.newBuilder("js", code, "program.mjs").buildLiteral());
    String expected = referenceContext.eval("js", DRAIN_LOG_CODE).asString();

    repl.runExpectingSuccess(code);
    assertThat(repl.runExpectingSuccess(DRAIN_LOG_CODE)).as(code).isEqualTo(expected);
    assertThat(repl.runExpectingSuccess(generator.generateLogStatement() + ";" + DRAIN_LOG_CODE))
        .as(code)
        .isEqualTo(expected.lines().toList().getLast());
  }
}
