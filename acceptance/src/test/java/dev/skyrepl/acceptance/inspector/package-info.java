/** Tests the inspector and its trace viewer in Chromium. */
package dev.skyrepl.acceptance.inspector;
