package dev.skyrepl.helper;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skyrepl.helper.platform.linux.atspi.AccessibilityBus;
import dev.skyrepl.helper.platform.linux.atspi.AccessibilityBusProbe;
import dev.skyrepl.helper.platform.linux.x11.X11Probes;
import dev.skyrepl.helper.platform.linux.x11.X11WindowSystem;
import dev.skyrepl.helper.platform.tesseract.TesseractRecognizer;
import dev.skyrepl.helper.platform.windows.WindowsProbes;
import dev.skyrepl.helper.service.doctor.CommonProbes;
import dev.skyrepl.helper.service.doctor.ProbeRunner;
import dev.skyrepl.helper.spi.ChangeNotifier;
import dev.skyrepl.helper.spi.ProbeException;
import dev.skyrepl.helper.spi.RecoveryStore;
import dev.skyrepl.protocol.Json;
import dev.skyrepl.protocol.Os;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Map;
import java.util.Optional;

/** Chooses the probes for the desktop that the helper runs on. */
final class Doctor {
  /** Probes change nothing that would have to be undone. */
  private static final RecoveryStore NO_NOTES =
      new RecoveryStore() {
        @Override
        public Optional<String> getInheritedValue(String key) {
          return Optional.empty();
        }

        @Override
        public void put(String key, String value) {}

        @Override
        public void remove(String key) {}
      };

  private Doctor() {}

  /** Writes one finding a line. */
  static void run(Map<String, String> environment, OutputStream pipe) {
    PrintStream out = new PrintStream(pipe, true, UTF_8);
    ProbeRunner checkup = new ProbeRunner(finding -> out.println(Json.toTree(finding)));
    if (Os.isWindows()) {
      if (WindowsProbes.run(checkup)) {
        CommonProbes.run(checkup, Backends.connect(environment, new ChangeNotifier(), NO_NOTES));
      }
      return;
    }
    if (WaylandDesktop.isNamedIn(environment)) {
      WaylandProbes.run(checkup, environment, NO_NOTES);
    } else {
      x11(checkup, environment);
    }
    checkup.advise(
        "OCR",
        "Install Tesseract and its English data: tesseract-ocr on Debian and Ubuntu.",
        call -> ocr(environment));
  }

  private static void x11(ProbeRunner checkup, Map<String, String> environment) {
    String display = environment.get("DISPLAY");
    if (!X11Probes.run(checkup, display)) {
      checkup.skip("checks above to pass", "accessibility bus", "toolkits", "screen lock");
      return;
    }
    ChangeNotifier changes = new ChangeNotifier();
    X11WindowSystem windows = new X11WindowSystem(display, changes);
    if (AccessibilityBusProbe.run(checkup, new AccessibilityBus(windows::findAccessibilityBusAddress, changes))) {
      CommonProbes.run(checkup, Backends.connect(environment, changes, NO_NOTES));
    } else {
      checkup.skip("accessibility bus", "toolkits", "screen lock");
    }
  }

  private static String ocr(Map<String, String> environment) {
    Optional<String> obstacle = new TesseractRecognizer(environment).getUnavailableReason();
    if (obstacle.isPresent()) {
      String cause = obstacle.get().replaceFirst("^.*, since ", "");
      throw new ProbeException("Apps without a tree cannot be read, since " + cause);
    }
    return "Tesseract starts, with its languages";
  }
}
