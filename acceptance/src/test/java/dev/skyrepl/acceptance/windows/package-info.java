/** End-to-end tests under Wine. Classes are named *Check, and `scripts/test windows` runs them. */
@NullMarked
package dev.skyrepl.acceptance.windows;

import org.jspecify.annotations.NullMarked;
