package dev.skyrepl.protocol;

/** Whether input reached the desktop before a call failed. */
public enum Sent implements WireName {
  NO,
  YES,
  UNKNOWN
}
