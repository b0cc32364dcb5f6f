package dev.skyrepl.runtime.repl;

import static java.util.Objects.requireNonNullElse;

import dev.skyrepl.protocol.SpellingSuggester;
import dev.skyrepl.protocol.Utf8Reader;
import dev.skyrepl.protocol.WireName;
import dev.skyrepl.protocol.rpc.LineReader;
import dev.skyrepl.runtime.kernel.guide.Guide;
import dev.skyrepl.runtime.script.Lexer;
import dev.skyrepl.runtime.session.BuildInfo;
import dev.skyrepl.runtime.session.ServerContext;
import dev.skyrepl.runtime.trace.SecretTracker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.stream.Stream;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jspecify.annotations.Nullable;

/** Reads the user's input, and evaluates it as a cell or a dot command. */
public final class Repl {
  /** Returns the inspector's URL, starting the inspector on the first call. */
  public interface InspectorUrlSupplier {
    String get() throws IOException;
  }

  /** Separates the cells of a saved script, since each cell may redeclare a variable. */
  private static final String CELL_SEPARATOR = "// %%\n";

  private final ReplConsole console;
  private final CellEvaluator evaluator;
  private final InspectorUrlSupplier inspectorUrlSupplier;
  private final List<String> successfulCells = new ArrayList<>();
  private boolean exitRequested;

  private Repl(
      ServerContext serverContext, ReplConsole console, InspectorUrlSupplier inspectorUrlSupplier)
      throws IOException {
    this.console = console;
    this.evaluator = new CellEvaluator(serverContext.createSession(), console);
    this.inspectorUrlSupplier = inspectorUrlSupplier;
  }

  /** Runs the REPL until end of input, and returns the exit status. */
  @SuppressWarnings("SystemConsoleNull") // java.base has a console only on a terminal.
  public static int run(ServerContext serverContext, InspectorUrlSupplier inspectorUrlSupplier)
      throws IOException {
    System.setProperty("jdk.console", "java.base");
    if (System.console() == null) {
      return new Repl(serverContext, ReplConsole.ofPipes(), inspectorUrlSupplier).runPipedInput();
    }
    try (Terminal terminal =
        TerminalBuilder.builder().system(true).graphemeCluster(false).build()) {
      Repl repl = new Repl(serverContext, ReplConsole.of(terminal), inspectorUrlSupplier);
      terminal.handle(Terminal.Signal.INT, signal -> repl.evaluator.interruptCell());
      repl.console.printLine(
          "sky-repl " + BuildInfo.getVersion() + ". Type .help for help, or .apps to list apps.");
      SecretTracker secretTracker = serverContext.getJournal().getSecretTracker();
      LineEditor editor = new LineEditor(terminal, repl.console, repl.evaluator, secretTracker);
      while (!repl.exitRequested) {
        String input = editor.readInput().orElse(null);
        if (input == null) {
          break;
        }
        repl.evaluateInput(input);
        editor.saveHistory(input);
      }
    }
    return 0;
  }

  private int runPipedInput() throws IOException {
    LineReader reader = new LineReader(System.in, Integer.MAX_VALUE);
    boolean succeeded = true;
    StringBuilder input = new StringBuilder();
    for (byte[] line;
        !exitRequested && !console.isClosed() && (line = reader.readLine()) != null; ) {
      input.append(Utf8Reader.decodeBytes(line, "The piped input")).append('\n');
      if (!DotCommand.isIncompleteInput(input.toString())) {
        succeeded &= evaluateInput(input.toString());
        input.setLength(0);
      }
    }
    return evaluateInput(input.toString()) && succeeded ? 0 : 1;
  }

  /** Evaluates {@code input} as a cell or a dot command. Returns true on success. */
  private boolean evaluateInput(String input) {
    Matcher commandMatcher = DotCommand.LINE_PATTERN.matcher(input);
    if (!commandMatcher.matches()) {
      return input.isBlank() || runCell(wrapObjectLiteral(input.strip()), null);
    }
    String name = commandMatcher.group(1);
    DotCommand command = WireName.findConstant(DotCommand.class, name).orElse(null);
    String argument =
        requireNonNullElse(commandMatcher.group(2), "").replaceFirst("^([\"'])(.*)\\1$", "$2");
    if (command == null) {
      List<String> names = Stream.of(DotCommand.values()).map(DotCommand::getWireName).toList();
      String hint =
          SpellingSuggester.findClosestMatch(name, names)
              .map(suggestion -> "Did you mean ." + suggestion + "?")
              .orElse("See .help.");
      return reportError("There is no command ." + name + ". " + hint);
    }
    if (argument.isEmpty() && command.requiresFile()) {
      return reportError("." + command.getWireName() + " requires a file name.");
    }
    try {
      return executeCommand(command, argument);
    } catch (Utf8Reader.EncodingException e) {
      return reportError(e.getMessage());
    } catch (NoSuchFileException e) {
      return reportError(argument + ", or its parent directory, does not exist.");
    } catch (IOException | InvalidPathException e) {
      return reportError("." + command.getWireName() + " failed: " + e);
    }
  }

  private boolean executeCommand(DotCommand command, String argument) throws IOException {
    switch (command) {
      case APPS -> {
        return evaluator.runCommand("printApps", argument);
      }
      case TREE -> {
        return evaluator.runCommand("printTree", argument);
      }
      case SHOT -> {
        return evaluator.runCommand("saveScreenshots", argument);
      }
      case LOAD -> {
        return loadScript(resolvePath(argument));
      }
      case HELP ->
          console.printLine(
              argument.isEmpty() ? DotCommand.formatHelp() : formatTopicHelp(argument));
      case INSPECT -> console.printLine("The inspector is at " + inspectorUrlSupplier.get());
      case SAVE -> {
        Files.writeString(resolvePath(argument), String.join(CELL_SEPARATOR, successfulCells));
        int cellCount = successfulCells.size();
        console.printLine("Saved " + cellCount + (cellCount == 1 ? " cell." : " cells."));
      }
      case RESET -> {
        evaluator.resetKernel();
        successfulCells.clear();
        console.printLine("All variables are cleared.");
      }
      case EXIT -> exitRequested = true;
    }
    return true;
  }

  /** Parenthesizes an object literal, since {@code {a: 1}} would parse as a labeled block. */
  private static String wrapObjectLiteral(String code) {
    List<Lexer.Token> tokens = Lexer.tokenizeWithoutTrivia(code);
    boolean hasBraces = code.startsWith("{") && code.endsWith("}");
    return hasBraces && tokens.size() > 3 && tokens.get(2).hasText(":") ? "(" + code + ")" : code;
  }

  /** Returns the help for {@code topic}, with only the names of related types, to save space. */
  private static String formatTopicHelp(String topic) {
    Guide.Help help = Guide.getHelp(topic.equals("sky") ? "" : topic);
    List<String> names = help.relatedTypes().stream().limit(6).map(Class::getSimpleName).toList();
    String suffix = "\n\n.help also explains " + String.join(", ", names) + ".";
    return names.isEmpty() ? help.text() : help.text() + suffix;
  }

  private boolean runCell(String code, @Nullable Path file) {
    boolean succeeded = evaluator.runCell(code, file);
    if (succeeded) {
      successfulCells.add(appendSemicolon(code.strip()) + "\n");
    }
    return succeeded;
  }

  /** Terminates {@code code} with a semicolon, so that the next saved cell cannot continue it. */
  private static String appendSemicolon(String code) {
    List<Lexer.Token> tokens = Lexer.tokenizeWithoutTrivia(code);
    return tokens.isEmpty() || tokens.getLast().hasText(";")
        ? code
        : new StringBuilder(code).insert(tokens.getLast().getEndOffset(), ';').toString();
  }

  private boolean loadScript(Path file) throws IOException {
    String script = Utf8Reader.readFile(file).replace("\r\n", "\n");
    int lineOffset = 0;
    for (String cell : script.split("(?m)^" + CELL_SEPARATOR, -1)) {
      // Prepend blank lines, so that line numbers in errors match the file.
      if (!runCell("\n".repeat(lineOffset) + cell, file)) {
        return false;
      }
      lineOffset += (int) cell.lines().count() + 1;
    }
    return true;
  }

  private static Path resolvePath(String name) {
    String home = requireNonNullElse(System.getenv("HOME"), System.getProperty("user.home"));
    return Path.of(name.startsWith("~/") ? home + name.substring(1) : name).toAbsolutePath();
  }

  private boolean reportError(String message) {
    console.printError(message);
    return false;
  }
}
