package dev.skyrepl.runtime.repl;

import dev.skyrepl.runtime.trace.Secrets;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jline.reader.CompletingParsedLine;
import org.jline.reader.EOFError;
import org.jline.reader.EndOfFileException;
import org.jline.reader.History;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.ParsedLine;
import org.jline.reader.Parser;
import org.jline.reader.UserInterruptException;
import org.jline.reader.impl.DefaultHighlighter;
import org.jline.terminal.Terminal;
import org.jspecify.annotations.Nullable;

/** The line editor: several lines to a cell, history, colours and completion. */
final class Editor {
  private final LineReader reader;
  private final Screen screen;
  private @Nullable HistoryFile historyFile;

  /** The word before the cursor. JavaScript needs none of a shell's quoting. */
  private record Word(String line, int cursor, String word) implements CompletingParsedLine {
    @Override
    public int wordCursor() {
      return word.length();
    }

    @Override
    public int wordIndex() {
      return 0;
    }

    @Override
    public List<String> words() {
      return List.of(word);
    }

    @Override
    public CharSequence escape(CharSequence candidate, boolean complete) {
      return candidate;
    }

    @Override
    public int rawWordCursor() {
      return word.length();
    }

    @Override
    public int rawWordLength() {
      return word.length();
    }
  }

  Editor(Terminal terminal, Screen screen, Evaluator evaluator, Secrets secrets) {
    this.screen = screen;
    Completions completions = new Completions(evaluator::names);
    LineReaderBuilder builder =
        LineReaderBuilder.builder()
            .terminal(terminal)
            .appName("sky-repl")
            .parser(Editor::parse)
            .completer(
                (unused, line, candidates) ->
                    candidates.addAll(completions.after(line.line().substring(0, line.cursor()))))
            .variable(LineReader.SECONDARY_PROMPT_PATTERN, "...  ")
            .variable(LineReader.HISTORY_SIZE, HistoryFile.MAX_ENTRY_COUNT)
            // To JLine, ! and \ would be a shell's.
            .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
            .option(LineReader.Option.HISTORY_REDUCE_BLANKS, false)
            .option(LineReader.Option.INSERT_TAB, true)
            // Its matcher for typing errors would replace a new name with an old one.
            .option(LineReader.Option.COMPLETE_MATCHER_TYPO, false);
    if (screen.hasColours()) {
      builder.highlighter(
          (editor, code) ->
              editor.getSearchTerm() == null && code.matches("[\\P{Cc}\\n\\t]*+")
                  ? Palette.code(code)
                  : new DefaultHighlighter().highlight(editor, code));
    } else {
      for (String style :
          List.of(
              LineReader.COMPLETION_STYLE_STARTING,
              LineReader.COMPLETION_STYLE_DESCRIPTION,
              LineReader.COMPLETION_STYLE_LIST_STARTING,
              LineReader.COMPLETION_STYLE_LIST_DESCRIPTION,
              LineReader.COMPLETION_STYLE_LIST_BACKGROUND)) {
        builder.variable(style, "default");
      }
    }
    reader = builder.build();
    History history = reader.getHistory();
    history.attach(reader);
    try {
      historyFile = new HistoryFile(terminal, secrets);
      historyFile.listEntries().forEach(entry -> history.add(entry.time(), entry.line()));
    } catch (IOException e) {
      screen.hint("History will not be kept: " + e);
    }
  }

  /** One whole cell or command; empty once the person wants to leave. */
  Optional<String> read() {
    for (boolean warned = false; ; ) {
      try {
        return Optional.of(reader.readLine("sky> "));
      } catch (EndOfFileException e) {
        return Optional.empty();
      } catch (UserInterruptException e) {
        boolean onEmptyLine = e.getPartialLine().isEmpty();
        if (onEmptyLine && warned) {
          return Optional.empty();
        } else if (onEmptyLine) {
          screen.hint("To leave, press Ctrl-C again or Ctrl-D.");
        }
        warned = onEmptyLine;
      }
    }
  }

  /** Call after {@code input} has run. */
  void saveHistory(String input) {
    try {
      if (historyFile != null) {
        historyFile.appendEntry(input);
      }
    } catch (IOException e) {
      screen.hint("History could not be saved: " + e);
    }
  }

  private static ParsedLine parse(String line, int cursor, Parser.ParseContext context) {
    if (context == Parser.ParseContext.ACCEPT_LINE && Command.isUnfinished(line)) {
      throw new EOFError(-1, cursor, "The code is not finished.");
    }
    String before = line.substring(0, Math.min(cursor, line.length()));
    return new Word(line, cursor, Completions.wordAtEnd(before));
  }
}
