/** {@code sky-repl doctor}: diagnostic checks of each component, and their report. */
@NullMarked
package dev.skyrepl.runtime.doctor;

import org.jspecify.annotations.NullMarked;
