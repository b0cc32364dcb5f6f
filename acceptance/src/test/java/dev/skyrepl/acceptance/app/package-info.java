/** Tests listing and launching real apps. */
@NullMarked
package dev.skyrepl.acceptance.app;

import org.jspecify.annotations.NullMarked;
