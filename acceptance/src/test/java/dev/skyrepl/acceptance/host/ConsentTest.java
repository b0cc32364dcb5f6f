package dev.skyrepl.acceptance.host;

import static io.modelcontextprotocol.spec.McpSchema.ElicitResult.Action.ACCEPT;
import static io.modelcontextprotocol.spec.McpSchema.ElicitResult.Action.DECLINE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.skyrepl.acceptance.fixture.FixtureForm;
import dev.skyrepl.acceptance.fixture.Toolkit;
import dev.skyrepl.acceptance.fixture.WindowFinder;
import dev.skyrepl.acceptance.harness.HttpServerProcess;
import dev.skyrepl.acceptance.harness.ProcessControl;
import dev.skyrepl.acceptance.harness.TestDesktop;
import dev.skyrepl.acceptance.harness.ToolResult;
import io.modelcontextprotocol.spec.McpSchema;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests the consent prompt through the official Java client, with one session per test. */
class ConsentTest {
  private static final String READ_CODE =
      "(await sky.get_window_state({app: 'gtk3-form'})).window.title";
  private static final String CLICK_CODE =
      "await sky.click({app: 'gtk3-form', element: {name: 'Count'}, timeout_ms: 60000})";

  @AutoClose private static final TestDesktop desktop = TestDesktop.start();
  private static final FixtureForm form = FixtureForm.start(desktop, Toolkit.GTK3);
  private static final HttpServerProcess httpServer = HttpServerProcess.start(desktop.getHome());

  private final List<McpSchema.ElicitFormRequest> prompts = new CopyOnWriteArrayList<>();
  @AutoClose private JavaSdkClient client;

  @BeforeEach
  void clearFormEvents() {
    form.clearEvents();
  }

  @Test
  void acceptGrantsSessionAccessAndClickIsDeliveredOnce() {
    connectWithFixedResponse(ACCEPT, Map.of());
    client
        .runCell(
            "await Promise.all([(async () => %s)(), (async () => %s)()])"
                .formatted(READ_CODE, CLICK_CODE))
        .requireSuccess();
    assertThat(client.runCell(READ_CODE).requireSuccess()).contains(form.getTitle());
    form.awaitEvent("click", "Count");
    assertThat(form.readEventValues("click", "Count")).hasSize(1);
    assertThat(prompts).hasSize(1);
    assertThat(canNewClientRead()).isFalse();
  }

  @ParameterizedTest
  @CsvSource({"DECLINE, declined", "CANCEL, dismissed"})
  void declineDeniesAppWithoutRepromptInSameCell(
      McpSchema.ElicitResult.Action action, String expectedText) {
    connectWithFixedResponse(action, null);
    ToolResult result = client.runCell("try { %s } catch {} %s".formatted(CLICK_CODE, CLICK_CODE));
    assertThat(result.isError()).isTrue();
    assertThat(result.text()).contains("denied", expectedText);
    assertThat(prompts).hasSize(1);
    assertThat(form.readEvents()).isEmpty();
  }

  @Test
  void permanentGrantPersistsUntilRevoked() {
    connectWithFixedResponse(ACCEPT, Map.of("always", true));
    client.runCell(READ_CODE).requireSuccess();
    assertThat(canNewClientRead()).isTrue();
    desktop.getHome().runCli("grants", "revoke", form.getAppId()).requireSuccess();
    assertThat(canNewClientRead()).isFalse();
  }

  @Test
  void errorNamesAllowAppFlagForClientWithoutElicitation() {
    client = JavaSdkClient.connect(JavaSdkClient.createHttpTransport(httpServer), null);
    assertThat(client.runCell(READ_CODE).text()).contains("denied", "--allow-app");
  }

  @Test
  void defaultAcceptDoesNotGrantForegroundInput() {
    connectWithFixedResponse(ACCEPT, Map.of());
    String clickCode = CLICK_CODE.replace("timeout_ms", "delivery_mode: 'foreground', timeout_ms");
    assertThat(client.runCell(clickCode).text()).contains("denied", "focus and pointer");
    assertThat(form.readEvents()).isEmpty();
    client.close();
    connectWithFixedResponse(ACCEPT, Map.of("allow_foreground", true));
    client.runCell(clickCode).requireSuccess();
    form.awaitEvent("click", "Count");
  }

  @Test
  void interruptDuringPromptStopsCellAndLateAcceptSendsNoInput() {
    CompletableFuture<McpSchema.ElicitResult> responseFuture = new CompletableFuture<>();
    connectClient(responseFuture::join);
    var cell =
        CompletableFuture.supplyAsync(
            () -> client.runCell("var sentinel = 'retained'; " + CLICK_CODE),
            Thread.ofPlatform()::start);
    WindowFinder.awaitCondition().until(() -> !prompts.isEmpty());
    assertThat(
            client.callTool("turn_ended", Map.of("hook_event_name", "Interrupt")).requireSuccess())
        .isEqualTo("{}");
    assertThat(ProcessControl.awaitResult(cell).text())
        .contains("interrupted", "waiting for consent");
    responseFuture.complete(new McpSchema.ElicitResult(ACCEPT, Map.of()));
    assertThat(client.runCell(READ_CODE + " + sentinel").requireSuccess()).contains("retained");
    assertThat(prompts).hasSize(2);
    assertThat(form.readEvents()).isEmpty();
  }

  @Test
  void promptDurationIsExcludedFromCellTimeout() {
    Executor delayedExecutor = CompletableFuture.delayedExecutor(4100, TimeUnit.MILLISECONDS);
    connectClient(
        () ->
            CompletableFuture.supplyAsync(
                    () -> new McpSchema.ElicitResult(DECLINE, null), delayedExecutor)
                .join());
    client.runCell("await sky.list_apps()").requireSuccess();
    assertThat(client.callTool("js", Map.of("code", READ_CODE, "timeout_ms", 4000)).text())
        .contains("declined");
  }

  private void connectWithFixedResponse(
      McpSchema.ElicitResult.Action action, Map<String, Object> content) {
    connectClient(() -> new McpSchema.ElicitResult(action, content));
  }

  private void connectClient(Supplier<McpSchema.ElicitResult> responseSupplier) {
    client =
        JavaSdkClient.connect(
            JavaSdkClient.createHttpTransport(httpServer),
            request -> {
              prompts.add(request);
              return responseSupplier.get();
            });
  }

  private static boolean canNewClientRead() {
    try (JavaSdkClient newClient =
        JavaSdkClient.connect(JavaSdkClient.createHttpTransport(httpServer), null)) {
      return !newClient.runCell(READ_CODE).isError();
    }
  }
}
