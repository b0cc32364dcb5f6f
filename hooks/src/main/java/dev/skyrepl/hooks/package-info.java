/** External turn control by a host or user: hook payloads, the control endpoint and its client. */
@NullMarked
package dev.skyrepl.hooks;

import org.jspecify.annotations.NullMarked;
