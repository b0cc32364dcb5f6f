/** The Java side of the Node built-ins: files, codecs, hashes and system properties. */
@NullMarked
package dev.skyrepl.runtime.kernel.node;

import org.jspecify.annotations.NullMarked;
