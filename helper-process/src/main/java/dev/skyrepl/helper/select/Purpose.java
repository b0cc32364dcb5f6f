package dev.skyrepl.helper.select;

/** What a target is wanted for. */
public enum Purpose {
  /** Any element will do. */
  READ,
  /** The element must be enabled, and not behind a modal dialog. */
  ACT
}
