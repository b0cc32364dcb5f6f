/** The {@code sky} API: the method table, and the records that its methods take and return. */
@NullMarked
package dev.skyrepl.protocol.api;

import org.jspecify.annotations.NullMarked;
