package dev.skyrepl.runtime.repl;

import dev.skyrepl.hooks.StateDirectory;
import dev.skyrepl.runtime.trace.SecretTracker;
import java.io.IOException;
import java.util.List;
import java.util.stream.StreamSupport;
import org.jline.reader.History;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.impl.history.DefaultHistory;
import org.jline.terminal.Terminal;

/** The persistent history, with secrets masked. The editor has this session's lines in memory. */
final class HistoryFile {
  static final int MAX_ENTRY_COUNT = 1000;

  private final History history;
  private final SecretTracker secretTracker;
  private int appliedRevision;

  HistoryFile(Terminal terminal, SecretTracker secretTracker) throws IOException {
    // Requesting the token creates the state directory with owner-only permissions.
    StateDirectory stateDirectory = StateDirectory.ofCurrentUser();
    stateDirectory.getOrCreateToken();
    this.secretTracker = secretTracker;
    // JLine's DefaultHistory reads its settings from a LineReader.
    history =
        new DefaultHistory(
            LineReaderBuilder.builder()
                .terminal(terminal)
                .variable(LineReader.HISTORY_FILE, stateDirectory.path().resolve("history"))
                .variable(LineReader.HISTORY_SIZE, MAX_ENTRY_COUNT)
                .variable(LineReader.HISTORY_FILE_SIZE, MAX_ENTRY_COUNT)
                .option(LineReader.Option.HISTORY_INCREMENTAL, false)
                .option(LineReader.Option.HISTORY_REDUCE_BLANKS, false)
                .build());
  }

  List<History.Entry> listEntries() {
    return StreamSupport.stream(history.spliterator(), false).toList();
  }

  /** Appends {@code input}. Call after it has run, when its literals' destinations are known. */
  void appendEntry(String input) throws IOException {
    if (secretTracker.getRevision() != appliedRevision) {
      appliedRevision = secretTracker.getRevision();
      maskStoredEntries();
    }
    if (!input.isBlank()) {
      boolean isCommand = DotCommand.LINE_PATTERN.matcher(input).matches();
      history.add(isCommand ? input : secretTracker.maskLiterals(input));
    }
    history.save();
  }

  private void maskStoredEntries() throws IOException {
    // Other sessions append to the same file.
    history.load();
    List<History.Entry> entries = listEntries();
    if (entries.stream().allMatch(entry -> maskEntry(entry).equals(entry.line()))) {
      return;
    }
    history.purge();
    entries.forEach(entry -> history.add(entry.time(), maskEntry(entry)));
  }

  private String maskEntry(History.Entry entry) {
    return secretTracker.maskSecretsInCode(entry.line());
  }
}
