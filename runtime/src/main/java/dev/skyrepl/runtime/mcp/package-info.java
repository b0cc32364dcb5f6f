/** The MCP server: protocol versions, tools, and the stdio and HTTP transports. */
@NullMarked
package dev.skyrepl.runtime.mcp;

import org.jspecify.annotations.NullMarked;
