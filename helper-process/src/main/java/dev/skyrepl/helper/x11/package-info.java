/** Windows, pixels and input on X11, through libxcb. */
@NullMarked
package dev.skyrepl.helper.x11;

import org.jspecify.annotations.NullMarked;
