/** Tests cell behavior that requires a separate server process, started through the launcher. */
@NullMarked
package dev.skyrepl.acceptance.cell;

import org.jspecify.annotations.NullMarked;
