/** The runtime process: the command line, the MCP server, and the kernel that runs cells. */
@NullMarked
package dev.skyrepl.runtime;

import org.jspecify.annotations.NullMarked;
