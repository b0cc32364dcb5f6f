/** JavaScript source text utilities: tokenizing code and formatting values as source. */
@NullMarked
package dev.skyrepl.runtime.script;

import org.jspecify.annotations.NullMarked;
