package dev.skyrepl.protocol.api;

/** A string, a number or a boolean, as text. */
public record Scalar(String text) {}
