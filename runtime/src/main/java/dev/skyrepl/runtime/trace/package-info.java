/** Records cells and calls for the inspector and trace files, and generates replay scripts. */
@NullMarked
package dev.skyrepl.runtime.trace;

import org.jspecify.annotations.NullMarked;
