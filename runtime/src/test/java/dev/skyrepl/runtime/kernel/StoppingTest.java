package dev.skyrepl.runtime.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.skyrepl.protocol.Call;
import dev.skyrepl.protocol.ErrorCode;
import dev.skyrepl.protocol.Json;
import dev.skyrepl.protocol.Sent;
import dev.skyrepl.protocol.SkyException;
import dev.skyrepl.protocol.api.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StoppingTest {
  @AutoClose private static final TestKernel repl = new TestKernel();

  private final Call call = Call.withTimeout(TestKernel.PATIENCE);

  @BeforeEach
  void forgetRequests() {
    repl.ok("await sky.list_apps()");
    repl.requests.clear();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          for (;;);                                           | running JavaScript
          for (;;) try { for (;;); } catch {}                 | running JavaScript
          try { for (;;); } finally { for (;;); }             | running JavaScript
          for (;;) await 0                                    | running JavaScript
          (function spin() { Promise.resolve().then(spin) })()| running JavaScript
          await new Promise(() => {})                         | a promise that nothing is left to settle
          await new Promise((r) => setTimeout(r, 1e6))        | waiting for a timer
          """)
  void aTimeoutKeepsOutputAndVariablesAndNamesWhatWasPending(String code, String pending) {
    String name = "kept" + Math.abs((long) code.hashCode());
    CellResult result =
        repl.start(
                "let " + name + " = 1; nodeRepl.write('so far');" + code,
                Call.withTimeout(Duration.ofSeconds(1)))
            .join();

    assertThat(result.outcome()).isEqualTo(CellResult.Outcome.STOPPED);
    assertThat(result.text())
        .startsWith("so far\nError: ")
        .contains("timed out", pending, "Variables are kept");
    assertThat(repl.ok(name)).isEqualTo("1");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "(function spin(argument) { sky.list_apps(); for (;;); })(allocate())",
        "{ const local = allocate(); sky.list_apps(); for (;;) local.count++; }",
        "{ const local = allocate(); await 0; sky.list_apps(); for (;;) local.count++; }",
        "Promise.reject(allocate()); await sky.list_apps(); await new Promise(() => {})"
      })
  void stoppedCellReleasesLocalsAndRejectionReasons(String code) throws InterruptedException {
    repl.ok(
        "var weak; function allocate() { const value = {}; weak = new WeakRef(value); return value; }");
    var result = repl.start(code, call);
    repl.nextRequest();
    call.cancel("the test cancelled it");
    assertThat(result.join().outcome()).isEqualTo(CellResult.Outcome.STOPPED);

    // One collection does not clear every weak reference.
    await()
        .atMost(Duration.ofSeconds(30))
        .untilAsserted(
            () -> {
              System.gc();
              assertThat(repl.ok("weak.deref() === undefined")).isEqualTo("true");
            });
  }

  @Test
  void aBacktrackingRegExpIsStopped() throws InterruptedException {
    var result = repl.start("sky.list_apps(); /^(a+)+\\1$/.test('a'.repeat(80) + 'b')", call);
    repl.nextRequest();
    call.cancel("the test says so");
    assertThat(result.join().text()).contains("because the test says so", "Variables are kept");
  }

  /**
   * Reading {@code requestMeta} blocks like a built-in that ignores interrupts, but for a
   * controlled time.
   */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "try { nodeRepl.requestMeta; for (;;); } finally { sky.click({}); for (;;); }",
        "await new Promise(() => setInterval(() => { nodeRepl.requestMeta; sky.click({}) }))"
      })
  void uninterruptibleCodeKeepsVariablesAndSendsNothingAfterItReturns(String code) {
    repl.ok("var variable = 'kept'");
    CompletableFuture<Void> release = new CompletableFuture<>();
    @SuppressWarnings("unchecked") // ObjectNode.deepCopy overrides a generic method.
    ObjectNode blockingMeta =
        new ObjectNode(JsonNodeFactory.instance) {
          @Override
          public String toString() {
            call.cancel("the turn ended");
            release.join();
            return "{}";
          }
        };

    CellResult stopped =
        repl.kernel.run(new Cell(code, null, blockingMeta, null, call, null, false)).join();
    CellResult refused = repl.start("variable = 0", Call.withTimeout(Duration.ZERO)).join();
    release.complete(null);

    assertThat(stopped.text()).contains("Variables are kept", "kernel is busy");
    assertThat(refused.text()).contains("not run", "kernel is busy", "js_reset");
    assertThat(repl.ok("await new Promise((r) => setTimeout(r, 5)); variable")).isEqualTo("kept");
    assertThat(repl.requests).isEmpty();
  }

  @Test
  void aStoppedCellAnswersOnlyOnceItsCallsHaveEnded() throws InterruptedException {
    var result = repl.start("await sky.type_text({hold: true})", call);
    TestKernel.Request typing = repl.nextRequest();
    typing.call().log("waiting for a text field");
    typing.call().markSent(Sent.UNKNOWN);
    call.cancel("the turn ended");

    assertThat(typing.call().isCancelled()).isTrue();
    assertThatThrownBy(() -> result.get(200, TimeUnit.MILLISECONDS))
        .isInstanceOf(TimeoutException.class);
    typing
        .answer()
        .completeExceptionally(
            new SkyException(ErrorCode.CANCELLED, Sent.YES, "3 of 9 characters went"));
    assertThat(result.join().text())
        .contains(
            "waiting for sky.type_text",
            "waiting for a text field",
            "3 of 9 characters went",
            "observe before");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "try { sky.list_apps(); for (;;); } catch { sky.click({}) } finally { sky.click({}) }",
        "await eval('(async () => { try { sky.list_apps(); for (;;); } catch { await 0; sky.click({}) } })()')",
        "Promise.resolve().then(() => sky.click({})); setTimeout(() => sky.click({})); sky.list_apps(); for (;;);",
        "await new Promise((resolve) => { globalThis.wake = resolve; sky.list_apps() }); await sky.click({})"
      })
  void nothingOfAStoppedCellReachesTheDesktopThenOrDuringTheNext(String code)
      throws InterruptedException {
    var result = repl.start(code, call);
    repl.nextRequest();
    call.cancel("the turn ended");
    assertThat(result.join().outcome()).isEqualTo(CellResult.Outcome.STOPPED);

    repl.ok(
        "globalThis.wake?.(); await new Promise((r) => setTimeout(r, 5)); await sky.list_windows()");
    assertThat(repl.requests)
        .extracting(TestKernel.Request::method)
        .containsExactly(Method.LIST_WINDOWS);
  }

  @Test
  void aCellWaitsForTheCallsThatItDidNotAwait() throws InterruptedException {
    var result =
        repl.start(
            "void sky.click({hold: true}).then(() => sky.move({})).then(() => console.log('both'))",
            call);
    repl.nextRequest().answer().complete(Json.object());
    assertThat(result.join().text()).isEqualTo("both\n");
  }

  @Test
  void aCellThatThrowsCancelsItsCalls() throws InterruptedException {
    var result =
        repl.start(
            "sky.drag({hold: true}).finally(() => sky.click({})).catch(() => {}); null.x", call);
    TestKernel.Request drag = repl.nextRequest();
    drag.call().onCancel(() -> drag.answer().complete(Json.object()));
    assertThat(result.join().outcome()).isEqualTo(CellResult.Outcome.THREW);
    assertThat(repl.requests).isEmpty();
  }

  @Test
  void timersLeftBehindRunButCannotReachTheDesktop() {
    Path mark = repl.tmpDir.resolve("mark");
    repl.ok(
        """
        import fs from 'fs';
        const attempt = () => sky.click({}).catch((error) => console.log(error.code, error.sent));
        let go = false;
        const poll = setInterval(() => {
          if (!fs.existsSync(nodeRepl.tmpDir + '/go')) return;
          clearInterval(poll);
          attempt().then(() => fs.writeFileSync(nodeRepl.tmpDir + '/mark', ''));
        }, 5);
        const later = new Promise((resolve) => { const wait = setInterval(() => go && resolve(attempt(clearInterval(wait))), 5) });
        """);
    repl.write("tmp/go", "");
    await().atMost(TestKernel.PATIENCE).until(() -> Files.exists(mark));

    assertThat(repl.ok("go = true; await later; 'own value'"))
        .isEqualTo("cancelled no\ncancelled no\nown value");
    assertThat(repl.requests).isEmpty();
  }

  @Test
  void cancellingAFinishedCellDropsItsTimers() {
    repl.start("let ticks = 0; void setInterval(() => ticks++)", call).join();
    call.cancel("the turn ended");
    assertThat(repl.ok("ticks = 0; await new Promise((r) => setTimeout(r, 20)); ticks"))
        .isEqualTo("0");
  }

  @Test
  void aTimerThatNeverReturnsIsStoppedBetweenCells() {
    repl.ok(
        """
        import fs from 'fs';
        void setInterval(() => {
          if (!fs.existsSync(nodeRepl.tmpDir + '/spin')) return;
          fs.writeFileSync(nodeRepl.tmpDir + '/spinning', '');
          for (;;);
        });
        """);
    repl.write("tmp/spin", "");
    await().atMost(TestKernel.PATIENCE).until(() -> Files.exists(repl.tmpDir.resolve("spinning")));
    assertThat(repl.ok("'next'"))
        .contains("A timer of an earlier cell was stopped")
        .endsWith("next");
    assertThat(repl.ok("await new Promise((r) => setTimeout(r, 5, 'quiet'))")).isEqualTo("quiet");
  }

  @Test
  void anErrorInTheCellsOwnTimerEndsIt() {
    assertThat(repl.thrown("await new Promise(() => setTimeout(() => null.x))"))
        .contains("TypeError");
  }

  @Test
  void queuedCellsKeepTheirOrderAndTheirTimeAndCanBeWithdrawn() throws InterruptedException {
    var first = repl.start("const order = [1]; await sky.click({hold: true})", call);
    TestKernel.Request held = repl.nextRequest();
    Call unwanted = Call.withTimeout(TestKernel.PATIENCE);
    Call waiting = Call.withTimeout(TestKernel.PATIENCE);
    var second = repl.start("order.push(2)", unwanted);
    var third = repl.start("order.push(3); order.join()", waiting);
    Duration left = waiting.remaining();

    unwanted.cancel("the client cancelled it");
    assertThat(second.join().text()).contains("not run, because the client cancelled it");
    assertThat(waiting.remaining()).isEqualTo(left);
    held.answer().complete(Json.object());
    assertThat(first.join().isError()).isFalse();
    assertThat(third.join().text()).isEqualTo("1,3");
  }

  @Test
  void timeSpentOnAPromptIsNotCharged() throws Exception {
    var result =
        repl.start(
            "await sky.click({hold: true}); 'granted'", Call.withTimeout(Duration.ofSeconds(2)));
    TestKernel.Request asking = repl.nextRequest();
    try (Call.Registration pause = asking.call().pauseClock()) {
      assertThatThrownBy(() -> result.get(2100, TimeUnit.MILLISECONDS))
          .isInstanceOf(TimeoutException.class);
    }
    asking.answer().complete(Json.object());
    assertThat(result.join().text()).isEqualTo("granted");
  }

  @Test
  void closingStopsTheRunningCellAndRefusesLaterOnes() throws Exception {
    try (TestKernel own = new TestKernel()) {
      var running = own.start("sky.list_apps(); for (;;);", call);
      own.nextRequest();
      own.kernel.close();
      assertThat(running.join().text()).contains("shutting down");
      assertThat(own.run("1").text()).contains("not run");
    }
  }
}
