/** Trees and requests through UI Automation, as Windows 10 and later have it. */
@NullMarked
package dev.skyrepl.helper.uia;

import org.jspecify.annotations.NullMarked;
