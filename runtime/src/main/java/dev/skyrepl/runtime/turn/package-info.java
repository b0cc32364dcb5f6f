/** Associates tool calls with turns, and stops all desktop input of a turn when it ends. */
@NullMarked
package dev.skyrepl.runtime.turn;

import org.jspecify.annotations.NullMarked;
