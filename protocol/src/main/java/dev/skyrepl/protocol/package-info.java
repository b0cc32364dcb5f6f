/** Types shared by all layers of a call: deadline, cancellation, errors and JSON. */
@NullMarked
package dev.skyrepl.protocol;

import org.jspecify.annotations.NullMarked;
