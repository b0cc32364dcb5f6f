/** Tests the manual's examples and installation methods. */
package dev.skyrepl.acceptance.manual;
