/** The desktop that a server controls: the user's current desktop or a private virtual one. */
@NullMarked
package dev.skyrepl.runtime.desktop;

import org.jspecify.annotations.NullMarked;
