/** Tests the examples in the agent guide. */
@NullMarked
package dev.skyrepl.acceptance.guide;

import org.jspecify.annotations.NullMarked;
