/** The runtime's side of the helper pipe: starts, monitors and restarts the helper process. */
@NullMarked
package dev.skyrepl.runtime.helper;

import org.jspecify.annotations.NullMarked;
