/** Runs the built product through its launcher, with an isolated home directory and desktop. */
@NullMarked
package dev.skyrepl.acceptance.harness;

import org.jspecify.annotations.NullMarked;
