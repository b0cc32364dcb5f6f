/** Tests actions on real apps against the apps' logs and files, while a simulated user types. */
@NullMarked
package dev.skyrepl.acceptance.act;

import org.jspecify.annotations.NullMarked;
