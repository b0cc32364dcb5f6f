/** Windows as sway's own socket tells of them. */
@NullMarked
package dev.skyrepl.helper.sway;

import org.jspecify.annotations.NullMarked;
