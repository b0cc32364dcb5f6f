package dev.skyrepl.protocol.api;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Selects elements by their properties. Every non-null field must match. */
public record Selector(
    @Doc("A role as the tree shows it, or its ARIA name.") @Nullable String role,
    @Doc("The full name or label, ignoring case, spacing and a trailing colon or ellipsis.")
        @Nullable TextMatch name,
    @Doc("Matches the name or the value.") @Nullable TextMatch text,
    @Nullable TextMatch value,
    @Doc("Flags such as \"checked\", or \"!checked\" for their absence.")
        @Nullable List<String> state,
    @Doc("A selector that an ancestor must match.") @Nullable Selector within,
    @Doc("The zero-based index among several matches. Negative counts from the end.")
        @Nullable Integer nth) {

  public static Selector of(@Nullable String role, String name) {
    return new Selector(role, new TextMatch(name, null), null, null, null, null, null);
  }
}
