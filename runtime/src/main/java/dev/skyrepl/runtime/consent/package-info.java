/** Prompts the user when the helper requires consent for an app, and stores the grants. */
@NullMarked
package dev.skyrepl.runtime.consent;

import org.jspecify.annotations.NullMarked;
