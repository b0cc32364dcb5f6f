package dev.skyrepl.helper.wayland;

import dev.skyrepl.protocol.Call;

/** The person's clipboard, for the length of a paste. One thread uses it at a time. */
public interface Clipboard {
  /** Whether the compositor lets a program without a window use it. */
  boolean isOffered();

  /** Saves the content, and offers the text to the process {@code targetPid} alone. */
  void borrow(String text, long targetPid, Call call);

  /** How many times the borrowed text has been handed over. Each signals a change. */
  int reads();

  /** Puts back what was saved, unless the person has copied something since. */
  void giveBack();

  /** Hands the restored content over to a process that outlives this one. */
  void close();
}
