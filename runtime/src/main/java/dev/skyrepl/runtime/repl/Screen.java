package dev.skyrepl.runtime.repl;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.skyrepl.protocol.Call;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jline.terminal.Terminal;
import org.jline.utils.AttributedString;
import org.jspecify.annotations.Nullable;

/**
 * Where the REPL prints. On a terminal it adds colour and a line of progress, and shows control
 * characters instead of obeying them, since apps choose their own text. Safe for any thread.
 */
final class Screen {
  private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}&&[^\\n\\t]]");
  private static final String ERASE_LINE = "\r\033[K";
  private static final String FRAMES = "|/-\\";
  private static final long QUIET_MS = 400;
  private static final long FRAME_MS = 100;

  private final PrintWriter out;
  private final PrintWriter err;

  /** Null for a pipe. */
  private final @Nullable Terminal terminal;

  private final boolean colours;
  private final ScheduledExecutorService clock =
      Executors.newSingleThreadScheduledExecutor(Thread.ofPlatform().daemon().factory());

  // Guarded by this.
  private final StringBuilder held = new StringBuilder();
  private @Nullable Call awaited;
  private boolean lineOpen;
  private boolean progressShows;

  private Screen(PrintWriter out, PrintWriter err, @Nullable Terminal terminal) {
    this.out = out;
    this.err = err;
    this.terminal = terminal;
    colours = movesCursor() && System.getenv().getOrDefault("NO_COLOR", "").isEmpty();
  }

  static Screen of(Terminal terminal) {
    return new Screen(terminal.writer(), terminal.writer(), terminal);
  }

  static Screen ofPipes() {
    return new Screen(
        new PrintWriter(new FileOutputStream(FileDescriptor.out), false, UTF_8),
        new PrintWriter(new FileOutputStream(FileDescriptor.err), false, UTF_8),
        null);
  }

  boolean isTerminal() {
    return terminal != null;
  }

  boolean hasColours() {
    return colours;
  }

  /** Whether whoever read the output has gone. */
  boolean isClosed() {
    return out.checkError();
  }

  /** A cell's own output, which need not end its line. */
  void write(String text) {
    print(out, text, Palette::output);
  }

  /** Output that comes while the person is typing, and waits for the next. */
  synchronized void writeLater(String text) {
    held.append(text);
  }

  /** Text on lines of its own. If it is empty, only an open line is ended. */
  void line(String text) {
    lines(out, text, Palette::output);
  }

  void error(String text) {
    lines(err, text, Palette::error);
  }

  void hint(String text) {
    lines(err, text, Palette::hint);
  }

  /** Says what a call is waiting for, from when it has taken long until this is closed. */
  synchronized Call.Registration showProgress(Call call) {
    if (!movesCursor()) {
      return () -> {};
    }
    awaited = call;
    long start = System.nanoTime();
    Future<?> ticks =
        clock.scheduleAtFixedRate(
            () -> tick(call, (System.nanoTime() - start) / 1_000_000),
            QUIET_MS,
            FRAME_MS,
            TimeUnit.MILLISECONDS);
    return () -> {
      ticks.cancel(false);
      endProgress();
    };
  }

  private synchronized void endProgress() {
    awaited = null;
    // This also removes the ^C that the terminal has echoed.
    progressShows = !lineOpen;
    eraseProgress();
  }

  private synchronized void tick(Call call, long ms) {
    if (lineOpen || !call.equals(awaited)) {
      return;
    }
    List<String> log = call.getLogLines();
    String text =
        "%c %d s  %s  (Ctrl-C stops)"
            .formatted(
                FRAMES.charAt((int) (ms / FRAME_MS % FRAMES.length())),
                ms / 1000,
                log.isEmpty() ? "running" : log.getLast().replaceAll("\\p{Cc}", " "));
    int room = Math.max(1, requireNonNull(terminal).getColumns() - 1);
    String fitted = new AttributedString(text).columnSubSequence(0, room).toString();
    out.print(ERASE_LINE + (colours ? Palette.hint(fitted).toAnsi() : fitted));
    out.flush();
    progressShows = true;
  }

  private void eraseProgress() {
    if (progressShows) {
      out.print(ERASE_LINE);
      out.flush();
      progressShows = false;
    }
  }

  private synchronized void lines(
      PrintWriter to, String text, Function<String, AttributedString> style) {
    if (lineOpen) {
      write("\n");
    }
    print(to, text.isEmpty() || text.endsWith("\n") ? text : text + "\n", style);
  }

  private synchronized void print(
      PrintWriter to, String more, Function<String, AttributedString> style) {
    String text = held + more;
    held.setLength(0);
    if (text.isEmpty()) {
      return;
    }
    eraseProgress();
    if (terminal == null) {
      to.print(text);
    } else {
      AttributedString styled = style.apply(visible(text));
      to.print(colours ? styled.toAnsi() : styled.toString());
    }
    to.flush();
    lineOpen = !text.endsWith("\n");
  }

  private static String visible(String text) {
    return CONTROL
        .matcher(text.replace("\r\n", "\n"))
        .replaceAll(control -> "\\\\x%02x".formatted((int) control.group().charAt(0)));
  }

  private boolean movesCursor() {
    return terminal != null && !terminal.getType().startsWith(Terminal.TYPE_DUMB);
  }
}
