/** Tests {@code sky-repl doctor} on working and deliberately misconfigured desktops. */
package dev.skyrepl.acceptance.doctor;
