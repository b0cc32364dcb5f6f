/** Windows as their apps tell of them, placed with the help of GNOME Shell where it runs. */
@NullMarked
package dev.skyrepl.helper.gnome;

import org.jspecify.annotations.NullMarked;
