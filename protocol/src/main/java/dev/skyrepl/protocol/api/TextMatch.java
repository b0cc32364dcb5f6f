package dev.skyrepl.protocol.api;

import com.fasterxml.jackson.databind.node.TextNode;
import org.jspecify.annotations.Nullable;

/**
 * A string or a RegExp. In JSON the latter is {@code {"regexp": source, "flags": flags}}.
 *
 * @param flags null for a plain string
 */
public record TextMatch(String source, @Nullable String flags) {
  @Override
  public String toString() {
    return flags == null ? new TextNode(source).toString() : "/" + source + "/" + flags;
  }
}
