/** A loopback HTTP server that accepts requests only from the current user's programs. */
@NullMarked
package dev.skyrepl.hooks.http;

import org.jspecify.annotations.NullMarked;
