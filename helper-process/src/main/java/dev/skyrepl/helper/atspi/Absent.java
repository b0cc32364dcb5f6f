package dev.skyrepl.helper.atspi;

import dev.skyrepl.helper.tree.Handle;

/** Stands for the object that a window without a tree lacks. */
record Absent(long windowId) implements Handle {}
