package dev.skyrepl.runtime.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skyrepl.runtime.trace.ReplayScriptGenerator;
import dev.skyrepl.runtime.trace.Trace;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;

/** Implements {@code sky-repl export}, which prints a trace as a replay script. */
final class ExportCommand extends ArgumentGroup {
  private final ArgSpec traceParameter =
      addParameter("DIR", "1", Path.class, "The trace directory.");

  CommandSpec createSpec() {
    return createSpec(this::exportScript, "export", "Prints a script that replays a trace.");
  }

  private int exportScript() throws IOException {
    String script = ReplayScriptGenerator.generateScript(Trace.read(traceParameter.getValue()));
    new FileOutputStream(FileDescriptor.out).write(script.getBytes(UTF_8));
    return 0;
  }
}
