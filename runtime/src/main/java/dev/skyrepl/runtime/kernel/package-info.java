/** Runs cells in one persistent JavaScript context, and stops them without losing its bindings. */
@NullMarked
package dev.skyrepl.runtime.kernel;

import org.jspecify.annotations.NullMarked;
