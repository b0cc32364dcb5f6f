/** The {@code sky} methods that read a window. */
@NullMarked
package dev.skyrepl.helper.read;

import org.jspecify.annotations.NullMarked;
