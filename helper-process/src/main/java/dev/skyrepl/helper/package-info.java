/** The helper process's entry point, which selects the backend provider. */
@NullMarked
package dev.skyrepl.helper;

import org.jspecify.annotations.NullMarked;
