/** JSON-RPC 2.0 with one message per line, used by MCP on stdio and by the helper's pipe. */
@NullMarked
package dev.skyrepl.protocol.rpc;

import org.jspecify.annotations.NullMarked;
