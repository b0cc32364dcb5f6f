/** The commands of {@code bin/sky-repl}. */
@NullMarked
package dev.skyrepl.runtime.cli;

import org.jspecify.annotations.NullMarked;
