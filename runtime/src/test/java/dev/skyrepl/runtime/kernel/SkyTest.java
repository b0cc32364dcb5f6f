package dev.skyrepl.runtime.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skyrepl.protocol.Call;
import dev.skyrepl.protocol.ErrorCode;
import dev.skyrepl.protocol.Sent;
import dev.skyrepl.protocol.SkyException;
import dev.skyrepl.protocol.api.Method;
import java.util.Arrays;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class SkyTest {
  @AutoClose private static final TestKernel repl = new TestKernel();

  @Test
  void allMethodsAreOwnEnumerableProperties() {
    assertThat(repl.runExpectingSuccess("Object.keys(sky).join()").split(",", -1))
        .containsAll(Arrays.stream(Method.values()).map(Method::getWireName).toList())
        .contains("target", "documentation");
    assertThat(
            repl.runExpectingSuccess(
                "import {sky as named} from 'sky'; const {click} = (await import('@oai/sky')).sky; [named === sky, click === sky.click, sky.target].join()"))
        .isEqualTo("true,true,linux");
  }

  @Test
  void serializesRegExpAsSourceAndFlags() {
    assertThat(
            repl.runExpectingSuccess(
                "JSON.stringify(await sky.find({element: {name: /^sa\\w/i}}))"))
        .isEqualTo("{\"element\":{\"name\":{\"regexp\":\"^sa\\\\w\",\"flags\":\"i\"}}}");
  }

  @Test
  void rejectsUnserializableArgumentWithoutSending() {
    repl.requests.clear();
    assertThat(repl.runExpectingError("await sky.click({window: Promise.resolve()})"))
        .contains("[invalid_argument]", "window is a promise");
    assertThat(repl.runExpectingError("await sky.click({x: NaN})")).contains("x is NaN");
    assertThat(repl.runExpectingError("const cycle = {}; cycle.a = cycle; await sky.click(cycle)"))
        .contains("circular");
    assertThat(repl.requests).isEmpty();
  }

  @Test
  void skyErrorHasCodeSentAndCallerLine() throws InterruptedException {
    repl.requests.clear();
    var result =
        repl.startCell(
            "\nawait sky.click({hold: true}).catch((e) => { console.log(e instanceof Error, e.code, e.sent); throw e })",
            Call.withTimeout(TestKernel.TIMEOUT));
    repl.awaitRequest()
        .response()
        .completeExceptionally(
            new SkyException(ErrorCode.HELPER_FAILED, Sent.UNKNOWN, "Helper exited."));
    assertThat(result.join().text())
        .startsWith(
            "true helper_failed unknown\nUncaught SkyError [helper_failed] (sent: unknown):"
                + " Helper exited.")
        .contains("line 2");
  }

  @Test
  void misspelledMethodThrowsSuggestionAndUnknownNameIsUndefined() {
    assertThat(repl.runExpectingError("await sky.listApps()"))
        .contains("Did you mean sky.list_apps?");
    assertThat(repl.runExpectingSuccess("[typeof sky.teleport, (await sky) === sky].join()"))
        .isEqualTo("undefined,true");
  }

  @Test
  void documentationCoversTopicsMethodsAndTypes() {
    assertThat(repl.runExpectingSuccess("sky.documentation()")).contains("safety", "write_table");
    assertThat(repl.runExpectingSuccess("sky.documentation('safety')")).contains("second factors");
    assertThat(repl.runExpectingSuccess("sky.documentation('sky.typeText')"))
        .contains("text: string", "type Selector");
    assertThat(repl.runExpectingSuccess("sky.documentation('nonsense')"))
        .startsWith("There is no topic")
        .contains("observing");
  }
}
