/** Generates and installs each host's plugin: the MCP server entry, the hooks and the skill. */
@NullMarked
package dev.skyrepl.hooks.plugin;

import org.jspecify.annotations.NullMarked;
