/** The inspector: a loopback web page that displays a live desktop or a recorded trace. */
@NullMarked
package dev.skyrepl.runtime.inspector;

import org.jspecify.annotations.NullMarked;
