package dev.skyrepl.runtime.mcp;

/** The set of MCP tools that a server exposes. */
public enum ToolSet {
  /** The JavaScript REPL tools. */
  JS,
  /** One tool for each {@code sky} method, without code execution. */
  DIRECT
}
