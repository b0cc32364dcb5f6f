/** Tests the REPL in a real terminal and with piped input. */
package dev.skyrepl.acceptance.repl;
