/** The interactive REPL, on a terminal or a pipe. */
@NullMarked
package dev.skyrepl.runtime.repl;

import org.jspecify.annotations.NullMarked;
