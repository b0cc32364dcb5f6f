package dev.skyrepl.runtime.cli;

import static java.util.Objects.requireNonNullElse;

import dev.skyrepl.hooks.StateDirectory;
import dev.skyrepl.hooks.http.Route;
import dev.skyrepl.runtime.mcp.HttpTransport;
import dev.skyrepl.runtime.mcp.StdioTransport;
import dev.skyrepl.runtime.mcp.ToolSet;
import dev.skyrepl.runtime.session.ServerContext;
import dev.skyrepl.runtime.session.Session;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Implements {@code sky-repl mcp}, which serves MCP over stdio or HTTP. */
final class McpCommand extends ArgumentGroup {
  private static final long SHUTDOWN_TIMEOUT_MILLIS = 400;

  private final OptionSpec httpOption =
      addOption(
          "--http",
          "PORT",
          Integer.class,
          "Serves Streamable HTTP on 127.0.0.1. 0 selects an ephemeral port.");
  private final OptionSpec toolsOption =
      addOption(
          "--tools",
          "js|direct",
          ToolSet.class,
          "The REPL (the default), or one tool for each sky method.");
  private final DesktopOptions desktopOptions = addGroup(new DesktopOptions());

  CommandSpec createSpec() {
    return createSpec(this::serveMcp, "mcp", "Serves MCP, on stdio unless --http is given.");
  }

  private int serveMcp() throws IOException, InterruptedException {
    OutputStream protocolOutput = new FileOutputStream(FileDescriptor.out);
    System.setOut(System.err);
    ToolSet toolSet = requireNonNullElse(toolsOption.getValue(), ToolSet.JS);
    Integer port = httpOption.getValue();
    if (port == null) {
      serveStdio(protocolOutput, toolSet);
    } else {
      serveHttp(port, toolSet);
    }
    return 0;
  }

  private void serveStdio(OutputStream protocolOutput, ToolSet toolSet) throws IOException {
    Session session =
        desktopOptions.openAgentContext(System.getenv("CLAUDE_CODE_SESSION_ID")).createSession();
    StdioTransport.serveSession(System.in, protocolOutput, session, toolSet);
    session
        .close("the host closed the server's input")
        .completeOnTimeout(null, SHUTDOWN_TIMEOUT_MILLIS, TimeUnit.MILLISECONDS)
        .join();
  }

  private void serveHttp(int requestedPort, ToolSet toolSet)
      throws IOException, InterruptedException {
    if (requestedPort < 0 || requestedPort > 65_535) {
      throw createUsageError("--http needs a port from 0 to 65535.");
    }
    ServerContext serverContext = desktopOptions.openAgentContext(null);
    Route route = HttpTransport.createRoute(serverContext::createSession, toolSet);
    int boundPort = serverContext.startEndpoint(requestedPort, Map.of("/mcp", route));
    System.err.printf(
        "sky-repl: serving http://127.0.0.1:%s/mcp with the bearer token in %s%n",
        boundPort, StateDirectory.ofCurrentUser().getTokenFile());
    Thread.currentThread().join();
  }
}
