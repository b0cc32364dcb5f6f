package dev.skyrepl.protocol.api;

import org.jspecify.annotations.Nullable;

/** A top-level window. */
public record Window(
    @Doc("The id of the app that owns it.") String app,
    long id,
    @Doc("Empty for a protected or denied app.") String title,
    @Doc("Its bounds in screen pixels, without the window manager's frame.") Rect frame,
    @Doc("Present if it has the keyboard focus.") @Nullable Boolean focused,
    @Doc("Present if it is minimized.") @Nullable Boolean minimized,
    @Doc("For a dialog, the id of its owner window.") @Nullable Long owner) {}
