package dev.skyrepl.helper;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skyrepl.helper.platform.linux.app.GtkSelfTestWindow;
import dev.skyrepl.helper.platform.windows.win32.Win32SelfTestWindow;
import dev.skyrepl.protocol.Os;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.function.Consumer;

/** Shows the window of {@code doctor --self-test}, and writes a line for what happens in it. */
final class Sample {
  private Sample() {}

  /** Returns when the input ends, which no death of the parent avoids. */
  static void run(String title, OutputStream pipe) throws IOException {
    PrintStream out = new PrintStream(pipe, true, UTF_8);
    Runnable shown = () -> out.println("open");
    Consumer<String> pressed = text -> out.println("pressed " + text);
    Runnable show =
        () -> {
          if (Os.isWindows()) {
            Win32SelfTestWindow.openWindow(title, pressed);
            shown.run();
          } else {
            GtkSelfTestWindow.run(title, shown, pressed);
          }
        };
    Thread.ofPlatform()
        .uncaughtExceptionHandler((thread, failure) -> out.println(failure.getMessage()))
        .start(show);
    System.in.transferTo(OutputStream.nullOutputStream());
  }
}
