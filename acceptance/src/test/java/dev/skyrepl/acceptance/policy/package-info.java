/** Tests the server's access policy on real apps, through the launcher. */
@NullMarked
package dev.skyrepl.acceptance.policy;

import org.jspecify.annotations.NullMarked;
