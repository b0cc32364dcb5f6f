/** Tests the interfaces used by hosts and users: launcher, protocol, turns, consent and plugins. */
@NullMarked
package dev.skyrepl.acceptance.host;

import org.jspecify.annotations.NullMarked;
