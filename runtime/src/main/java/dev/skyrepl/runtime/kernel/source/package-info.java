/** Rewrites cells and modules with the engine's own parser. No rewrite adds or removes a line. */
@NullMarked
package dev.skyrepl.runtime.kernel.source;

import org.jspecify.annotations.NullMarked;
