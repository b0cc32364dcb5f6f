/** Listing apps and windows, and launching apps. */
@NullMarked
package dev.skyrepl.helper.app;

import org.jspecify.annotations.NullMarked;
