/** Linux accessibility: AT-SPI 2 over D-Bus, turned into the platform-free node model. */
@NullMarked
package dev.skyrepl.helper.atspi;

import org.jspecify.annotations.NullMarked;
