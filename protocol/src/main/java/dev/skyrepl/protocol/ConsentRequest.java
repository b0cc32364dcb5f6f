package dev.skyrepl.protocol;

/**
 * The consent that a {@code denied} call requires from the user.
 *
 * @param appId the app id to grant, as resolved by the helper
 */
public record ConsentRequest(Kind kind, String appId, String displayName) {
  /** The requested permission. */
  public enum Kind implements WireName {
    APP,
    FOREGROUND
  }
}
