package dev.skyrepl.protocol.api;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The target of a call within a window: an element index, a selector, a cell or a point. */
public record Target(
    @Doc("An index from the tree.") @JsonProperty("element_index") @Nullable Integer elementIndex,
    @Doc("A selector. The call waits for exactly one usable match.") @Nullable Selector element,
    @Doc("An address such as \"B7\" in the window's sheet.") @Nullable String cell,
    @Doc("With y, a point in the pixels of the window's screenshot.") @Nullable Double x,
    @Nullable Double y,
    @Doc("The screenshot that x and y refer to.") @Nullable String screenshotId) {

  public static final Target NONE = new Target(null, null, null, null, null, null);

  public Target {
    if ((x == null) != (y == null)) {
      throw new IllegalArgumentException("a point needs both x and y");
    }
    if (Stream.of(elementIndex, element, cell, x).filter(Objects::nonNull).count() > 1) {
      throw new IllegalArgumentException(
          "pass only one of element_index, element, cell, or x and y");
    }
  }

  public static Target of(Selector element) {
    return new Target(null, element, null, null, null, null);
  }

  public boolean isSpecified() {
    return elementIndex != null || element != null || cell != null || x != null;
  }
}
