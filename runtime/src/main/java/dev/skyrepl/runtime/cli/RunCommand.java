package dev.skyrepl.runtime.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.skyrepl.protocol.Json;
import dev.skyrepl.protocol.Utf8Reader;
import dev.skyrepl.runtime.kernel.Cell;
import dev.skyrepl.runtime.kernel.CellResult;
import dev.skyrepl.runtime.session.KernelExecutor;
import dev.skyrepl.runtime.session.Session;
import dev.skyrepl.runtime.turn.TurnTask;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Implements {@code sky-repl run}, which runs one script as trusted code. */
final class RunCommand extends ArgumentGroup {
  private static final int MAX_READ_BYTES = 16 << 20;

  private final ArgSpec fileParameter =
      addParameter("FILE", "0..1", Path.class, "The script, or - for stdin.");
  private final OptionSpec inlineCodeOption =
      addOption("-e", "CODE", String.class, "Inline source code, instead of a file.");
  private final DesktopOptions desktopOptions = addGroup(new DesktopOptions());

  CommandSpec createSpec() {
    return createSpec(
        this::executeCommand, "run", "Runs a script as trusted code, without consent prompts.");
  }

  private int executeCommand() throws IOException {
    Path scriptPath = fileParameter.getValue();
    String inlineCode = inlineCodeOption.getValue();
    if ((scriptPath == null) == (inlineCode == null)) {
      throw createUsageError("Specify either a file or -e CODE.");
    }
    boolean hasFile = scriptPath != null && !scriptPath.toString().equals("-");
    Path sourceFile = hasFile ? scriptPath.toAbsolutePath() : null;
    return runScript(inlineCode != null ? inlineCode : readScript(sourceFile), sourceFile);
  }

  private int runScript(String code, @Nullable Path sourceFile) throws IOException {
    PrintStream stdout = new PrintStream(new FileOutputStream(FileDescriptor.out), true, UTF_8);
    Session session = desktopOptions.openUserContext().createSession();
    JsonNode meta = Json.createObject();
    TurnTask task = session.beginTask(meta);
    Consumer<String> outputSink =
        text -> {
          stdout.print(text);
          if (stdout.checkError()) {
            task.getCall().cancel("its output was closed");
          }
        };
    Path workspace = Path.of("").toRealPath();
    Cell cell =
        new Cell(code, sourceFile, meta, workspace, task.getCall(), outputSink, Cell.Mode.SCRIPT);
    KernelExecutor executor = session.getKernelExecutor("");
    CellResult result = executor.submitAndWait(task, () -> executor.runCell(cell));
    if (!result.text().isEmpty()) {
      (result.isError() ? System.err : stdout).println(result.text());
    }
    return result.isError() ? 1 : 0;
  }

  private String readScript(@Nullable Path sourceFile) {
    String sourceName = sourceFile == null ? "The script" : sourceFile.toString();
    try (InputStream input = sourceFile == null ? System.in : Files.newInputStream(sourceFile)) {
      byte[] bytes = input.readNBytes(MAX_READ_BYTES);
      if (bytes.length == MAX_READ_BYTES) {
        throw createUsageError(sourceName + " is too large: the limit is 1 MB of code.");
      }
      return Utf8Reader.decodeBytes(bytes, sourceName);
    } catch (Utf8Reader.EncodingException e) {
      throw createUsageError(e.getMessage());
    } catch (NoSuchFileException e) {
      throw createUsageError(sourceName + " does not exist.");
    } catch (IOException e) {
      throw createUsageError(sourceName + " cannot be read: " + e);
    }
  }
}
