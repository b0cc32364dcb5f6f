package dev.skyrepl.runtime.helper;

import dev.skyrepl.protocol.Os;
import dev.skyrepl.runtime.desktop.Display;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Starts the helper's JVM on a desktop, from the files that the launcher named. */
public record HelperCommand(Display display) implements HelperSupervisor.Starter {
  private static final String AOT_OPTION = System.getProperty("sky.helper.aot", "");

  static boolean isRecording() {
    return AOT_OPTION.startsWith("-XX:AOTCacheOutput=");
  }

  @Override
  public Process start() throws IOException {
    return start(display.environment());
  }

  /** Starts a helper with this whole environment. */
  public static Process start(Map<String, String> environment, String... arguments)
      throws IOException {
    // In a session of its own, Ctrl-C in a terminal cannot end it with a key held down.
    List<String> command = new ArrayList<>(Os.isWindows() ? List.of() : List.of("setsid"));
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.add("@" + Path.of(property("sky.root"), "bin", "jvm.options"));
    command.add("-Xmx512m");
    if (!AOT_OPTION.isEmpty()) {
      command.add(AOT_OPTION);
    }
    command.addAll(List.of("-jar", property("sky.helper.jar")));
    command.addAll(List.of(arguments));
    // On Windows it is spared Ctrl-C by a console of its own, which it gets if it shares no stream.
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .redirectError(Os.isWindows() ? Redirect.PIPE : Redirect.INHERIT);
    // Variables that stay as they are keep their bytes, whatever the locale.
    builder.environment().keySet().retainAll(environment.keySet());
    environment.forEach(
        (name, value) -> {
          if (!value.equals(builder.environment().get(name))) {
            builder.environment().put(name, value);
          }
        });
    Process helper = builder.start();
    if (Os.isWindows()) {
      Thread.ofPlatform().name("helper-errors").daemon().start(() -> passOnErrors(helper));
    }
    return helper;
  }

  private static void passOnErrors(Process helper) {
    try {
      helper.getErrorStream().transferTo(System.err);
    } catch (IOException ended) {
      // Its end is noticed on its other pipe.
    }
  }

  private static String property(String name) throws IOException {
    String value = System.getProperty(name);
    if (value == null) {
      throw new IOException(name + " is not set: start sky-repl with bin/sky-repl");
    }
    return value;
  }
}
