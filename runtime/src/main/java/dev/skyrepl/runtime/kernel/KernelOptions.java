package dev.skyrepl.runtime.kernel;

import java.nio.file.Path;
import java.util.List;

/**
 * Where cells may read and write, besides reading their workspace.
 *
 * @param tmpDir an existing folder that cells read and write; the caller removes it
 * @param hidden files and folders that stay out of reach, whatever else is allowed
 */
public record KernelOptions(
    Path tmpDir,
    List<Path> readable,
    List<Path> writable,
    List<Path> hidden,
    boolean workspaceWritable) {}
