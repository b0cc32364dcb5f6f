package dev.skyrepl.helper.linux;

import dev.skyrepl.helper.backend.ScreenLock;
import dev.skyrepl.protocol.Call;
import java.util.Map;
import java.util.Set;

/** Looks for a locker that runs on our display. */
public final class LinuxScreenLock implements ScreenLock {
  /** Lockers that run only while the screen is locked, and tell no bus about it. */
  private static final Set<String> LOCKERS =
      Set.of("i3lock", "slock", "xlock", "xsecurelock", "xtrlock", "alock", "sflock");

  private final String display;

  public LinuxScreenLock(Map<String, String> environment) {
    this.display = environment.getOrDefault("DISPLAY", "");
  }

  @Override
  public boolean isLocked(Call call) {
    return Proc.all()
        .filter(process -> LOCKERS.contains(process.shortName()))
        .anyMatch(locker -> locker.variable("DISPLAY").orElse(display).equals(display));
  }
}
