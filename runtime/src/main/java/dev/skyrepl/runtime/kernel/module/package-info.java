/** Resolves modules as Node does, and exposes to the engine only those that a cell may import. */
@NullMarked
package dev.skyrepl.runtime.kernel.module;

import org.jspecify.annotations.NullMarked;
