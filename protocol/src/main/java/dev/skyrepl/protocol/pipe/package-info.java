/** The messages between the runtime and its helper. */
@NullMarked
package dev.skyrepl.protocol.pipe;

import org.jspecify.annotations.NullMarked;
