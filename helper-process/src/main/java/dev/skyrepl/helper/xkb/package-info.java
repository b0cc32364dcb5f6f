/** Keyboard maps, which X11 and Wayland share. */
@NullMarked
package dev.skyrepl.helper.xkb;

import org.jspecify.annotations.NullMarked;
