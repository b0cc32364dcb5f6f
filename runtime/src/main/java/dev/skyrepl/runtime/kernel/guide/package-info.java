/** The {@code sky} documentation: the guide, and the references generated from the method table. */
@NullMarked
package dev.skyrepl.runtime.kernel.guide;

import org.jspecify.annotations.NullMarked;
