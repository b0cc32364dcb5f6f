/** Per-server and per-client state: the desktop, the kernels and their task queues. */
@NullMarked
package dev.skyrepl.runtime.session;

import org.jspecify.annotations.NullMarked;
