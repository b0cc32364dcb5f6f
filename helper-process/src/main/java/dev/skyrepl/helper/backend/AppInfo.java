package dev.skyrepl.helper.backend;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An app, installed or merely running.
 *
 * @param id its desktop id, or else its executable's name
 * @param executable the program, with links followed, where it is known
 * @param categories from its desktop entry
 */
public record AppInfo(
    String id, String displayName, @Nullable Path executable, List<String> categories) {}
