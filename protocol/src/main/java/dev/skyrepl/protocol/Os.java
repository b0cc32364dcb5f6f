package dev.skyrepl.protocol;

/** The operating system of this process. Any other Unix is treated as Linux. */
public enum Os {
  LINUX,
  WINDOWS,
  MAC;

  public static final Os CURRENT = parseName(System.getProperty("os.name"));

  public static boolean isWindows() {
    return CURRENT == WINDOWS;
  }

  private static Os parseName(String osName) {
    if (osName.startsWith("Windows")) {
      return WINDOWS;
    }
    return osName.startsWith("Mac") ? MAC : LINUX;
  }
}
