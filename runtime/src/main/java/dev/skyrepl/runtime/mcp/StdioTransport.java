package dev.skyrepl.runtime.mcp;

import dev.skyrepl.protocol.rpc.Peer;
import dev.skyrepl.runtime.session.Session;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/** The MCP stdio transport, which serves one client with one session. */
public final class StdioTransport {
  /** Large enough for the largest cell with every character escaped. */
  static final int MAX_MESSAGE_BYTES = 8 << 20;

  private StdioTransport() {}

  /** Serves {@code session}, and blocks until {@code input} reaches EOF. */
  public static void serveSession(
      InputStream input, OutputStream output, Session session, ToolSet toolSet) throws IOException {
    // The host blocks on the first response, so warm-up starts only after that is flushed.
    OutputStream warmUpTriggerOutput =
        new BufferedOutputStream(output) {
          private boolean hasResponded;

          @Override
          public synchronized void flush() throws IOException {
            super.flush();
            if (!hasResponded) {
              hasResponded = true;
              session.warmUp(toolSet == ToolSet.JS);
            }
          }
        };
    Peer peer = new Peer(warmUpTriggerOutput, MAX_MESSAGE_BYTES);
    ClientChannel client = new ClientChannel(peer, peer::sendRequest);
    peer.serveRequests(
        input, new McpConnection(new ToolDispatcher(session, toolSet)).createHandler(client));
  }
}
