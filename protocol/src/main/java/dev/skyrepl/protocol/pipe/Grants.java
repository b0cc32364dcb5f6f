package dev.skyrepl.protocol.pipe;

import java.util.List;

/**
 * The user's permissions. The runtime sends them with every call, and the helper enforces them.
 *
 * @param userCode the user wrote the code ({@code run}), so no app requires consent
 * @param allowedApps the {@code --allow-app} patterns
 * @param deniedApps the {@code --deny-app} patterns, which take precedence over all grants
 * @param consentedAppIds the ids of the apps that were granted at a prompt
 * @param foregroundAllowed input may take the user's focus and pointer
 * @param privateDesktop the desktop has no interactive user
 * @param writableDirectories directories that cells can write to, from which launches are denied
 */
public record Grants(
    boolean userCode,
    List<String> allowedApps,
    List<String> deniedApps,
    List<String> consentedAppIds,
    boolean foregroundAllowed,
    boolean privateDesktop,
    List<String> writableDirectories) {}
