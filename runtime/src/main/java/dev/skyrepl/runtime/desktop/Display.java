package dev.skyrepl.runtime.desktop;

import java.util.Map;

/** A desktop, represented by the environment variables of the processes that run on it. */
public interface Display extends AutoCloseable {
  /** Returns the environment, starting the desktop if necessary. Throws {@code no_desktop}. */
  Map<String, String> getEnvironment();

  /** Returns true if this is a virtual desktop with no interactive user. */
  boolean isPrivate();

  @Override
  void close();
}
