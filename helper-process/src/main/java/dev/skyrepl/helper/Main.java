package dev.skyrepl.helper;

import dev.skyrepl.helper.platform.linux.WaylandBackendProvider;
import dev.skyrepl.helper.platform.linux.X11BackendProvider;
import dev.skyrepl.helper.platform.tesseract.TesseractRecognizer;
import dev.skyrepl.helper.platform.windows.WindowsBackendProvider;
import dev.skyrepl.helper.server.HelperServer;
import dev.skyrepl.helper.service.ServiceFactory;
import dev.skyrepl.helper.service.doctor.DoctorCommand;
import dev.skyrepl.helper.service.request.HandlerRegistry;
import dev.skyrepl.helper.spi.Backend;
import dev.skyrepl.helper.spi.BackendProvider;
import dev.skyrepl.helper.spi.ChangeNotifier;
import dev.skyrepl.helper.spi.RecoveryStore;
import dev.skyrepl.helper.spi.TextRecognizer;
import dev.skyrepl.protocol.pipe.CheckResult;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The helper's entry point. It exits when stdin closes, so it never outlives its parent. */
public final class Main {
  private Main() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    OutputStream stdout = new FileOutputStream(FileDescriptor.out);
    System.setOut(System.err);
    BackendProvider provider = selectProvider(System.getenv());
    TesseractRecognizer textRecognizer = new TesseractRecognizer(System.getenv());
    PrintStream printer = new PrintStream(stdout, true, StandardCharsets.UTF_8);
    if (List.of(args).contains(CheckResult.DOCTOR_ARGUMENT)) {
      DoctorCommand.runProbes(provider, textRecognizer.getProbes(), printer);
      Runtime.getRuntime().halt(0);
    }
    if (args.length == 2 && args[0].equals(CheckResult.SAMPLE_ARGUMENT)) {
      DoctorCommand.showTestWindow(provider, args[1], System.in, printer);
      Runtime.getRuntime().halt(0);
    }
    try {
      new HelperServer(stdout, store -> createHandlers(provider, store, textRecognizer))
          .serveRequests(System.in);
    } finally {
      // Signals EOF before the 300 ms for which the JVM waits for threads in native calls at exit.
      stdout.close();
      // A thread that is blocked in a native call must not keep the process alive.
      Runtime.getRuntime().halt(0);
    }
  }

  /** Returns the first supported provider. This list is the only selection of the platform. */
  private static BackendProvider selectProvider(Map<String, String> environment) {
    return Stream.of(
            new WindowsBackendProvider(environment),
            new WaylandBackendProvider(environment),
            new X11BackendProvider(environment))
        .filter(BackendProvider::isSupported)
        .findFirst()
        .orElseThrow();
  }

  private static HandlerRegistry createHandlers(
      BackendProvider provider, RecoveryStore recoveryStore, TextRecognizer textRecognizer) {
    ChangeNotifier changeNotifier = new ChangeNotifier();
    Backend backend = provider.createBackend(changeNotifier, recoveryStore);
    return ServiceFactory.createHandlers(backend, changeNotifier, recoveryStore, textRecognizer);
  }
}
