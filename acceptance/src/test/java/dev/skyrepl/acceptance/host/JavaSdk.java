package dev.skyrepl.acceptance.host;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.skyrepl.acceptance.harness.Checkout;
import dev.skyrepl.acceptance.harness.TestHome;
import dev.skyrepl.acceptance.harness.HttpServerProcess;
import dev.skyrepl.acceptance.harness.ToolResult;
import dev.skyrepl.protocol.Json;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.HttpClientStreamableHttpTransport;
import io.modelcontextprotocol.client.transport.ServerParameters;
import io.modelcontextprotocol.client.transport.StdioClientTransport;
import io.modelcontextprotocol.json.jackson2.JacksonMcpJsonMapper;
import io.modelcontextprotocol.spec.McpClientTransport;
import io.modelcontextprotocol.spec.McpSchema;
import java.net.http.HttpRequest;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The official Java client, connected to the product. */
record JavaSdk(McpSyncClient client) implements AutoCloseable {
  private static final JacksonMcpJsonMapper MAPPER = new JacksonMcpJsonMapper(new ObjectMapper());

  static McpClientTransport stdio(TestHome home) {
    return new StdioClientTransport(
        ServerParameters.builder(Checkout.LAUNCHER.toString()).args("mcp").build(), MAPPER) {
      @Override
      protected ProcessBuilder getProcessBuilder() {
        return home.buildLauncherCommand();
      }
    };
  }

  static McpClientTransport http(HttpServerProcess server) {
    return HttpClientStreamableHttpTransport.builder(server.url().resolve("/").toString())
        .jsonMapper(MAPPER)
        .requestBuilder(
            HttpRequest.newBuilder().header("Authorization", "Bearer " + server.token()))
        .build();
  }

  /** Without a person, it is a client that cannot be asked. */
  static JavaSdk connect(
      McpClientTransport transport,
      @Nullable Function<McpSchema.ElicitFormRequest, McpSchema.ElicitResult> person) {
    McpClient.SyncSpec spec =
        McpClient.sync(transport)
            .requestTimeout(Checkout.WAIT_TIMEOUT)
            .initializationTimeout(Checkout.WAIT_TIMEOUT);
    if (person != null) {
      spec.capabilities(McpSchema.ClientCapabilities.builder().elicitation().build())
          .elicitation(person);
    }
    McpSyncClient client = spec.build();
    client.initialize();
    return new JavaSdk(client);
  }

  ToolResult js(String code) {
    return tool("js", Map.of("code", code, "timeout_ms", 80_000));
  }

  ToolResult tool(String name, Map<String, Object> arguments) {
    return ToolResult.of(
        Json.toTree(
            client.callTool(McpSchema.CallToolRequest.builder(name).arguments(arguments).build())));
  }

  @Override
  public void close() {
    client.closeGracefully();
  }
}
