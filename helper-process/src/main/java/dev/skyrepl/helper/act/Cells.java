package dev.skyrepl.helper.act;

import dev.skyrepl.helper.backend.Accessibility;
import dev.skyrepl.helper.observe.Scene;
import dev.skyrepl.helper.select.Aim;
import dev.skyrepl.helper.select.Locator;
import dev.skyrepl.helper.tree.CellAddress;
import dev.skyrepl.helper.tree.Item;
import dev.skyrepl.helper.tree.Node;
import dev.skyrepl.helper.tree.State;
import dev.skyrepl.protocol.ErrorCode;
import dev.skyrepl.protocol.SkyException;
import dev.skyrepl.protocol.api.Params;
import dev.skyrepl.protocol.api.Rect;
import dev.skyrepl.protocol.api.Target;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Entering values into the cells of a sheet, by the keyboard, so that the app parses them. */
final class Cells {
  private static final int MOST_CELLS = 5000;

  /** What a sheet shows in a form of its own: formulas, numbers, dates and truth values. */
  private static final Pattern PARSED = Pattern.compile("(?is)[=+'-].*|.*\\d.*|true|false");

  private final Clicks clicks;

  Cells(Clicks clicks) {
    this.clicks = clicks;
  }

  /** Whether keys mean something to the element once it is clicked, though it is no field. */
  static boolean takesKeys(Node node) {
    return switch (node.role()) {
      case CELL, TABLE, DOCUMENT, CANVAS, TERMINAL, WINDOW, DIALOG -> true;
      default -> false;
    };
  }

  Outcome write(Attempt attempt, Params.WriteTable params) {
    CellAddress corner = CellAddress.of(params.cell());
    int width = params.rows().stream().mapToInt(List::size).max().orElse(0);
    if (width == 0 || (long) width * params.rows().size() > MOST_CELLS) {
      throw new SkyException(
          ErrorCode.INVALID_ARGUMENT,
          "write_table takes from 1 to %d cells at a time.".formatted(MOST_CELLS));
    }
    List<List<String>> rows =
        params.rows().stream()
            .map(row -> row.stream().map(value -> admit(attempt, value.text())).toList())
            .toList();
    Rect range = new Rect(corner.column(), corner.row(), width, rows.size());
    String last = new CellAddress(range.y() + range.height() - 1, range.x() + width - 1).toString();
    Scene scene = attempt.element(new Target(null, null, last, null, null, null)).scene();
    Item table = Locator.sheet(scene);
    Node sheet = table.node();
    Supplier<List<List<String>>> read =
        () -> attempt.desk.accessibility().cellTexts(sheet, range, attempt.call);
    List<List<String>> before = read.get();
    for (int row = 0; row < rows.size(); row++) {
      try {
        if (!rows.get(row).isEmpty()) {
          CellAddress address = new CellAddress(corner.row() + row, corner.column());
          Node first =
              attempt
                  .desk
                  .accessibility()
                  .cell(attempt.window(), sheet, address, attempt.call)
                  .orElseThrow(() -> new SkyException(ErrorCode.STALE, "The sheet went away."));
          enter(attempt, new Aim.Element(scene, table.adopt(first)), rows.get(row));
        }
      } catch (SkyException e) {
        throw attempt.lastRoute() == null
            ? e
            : new SkyException(
                e.code(),
                e.sent(),
                "%s The first %d of %d rows were entered whole."
                    .formatted(e.getMessage(), row, rows.size()));
      }
    }
    return judge(attempt, rows, before, read);
  }

  Outcome set(Attempt attempt, Aim.Element cell, String value) {
    List<String> row = List.of(admit(attempt, value));
    boolean addressed = CellAddress.parse(cell.node().name()).isPresent();
    Function<Node, String> shown =
        node -> addressed || !node.value().isEmpty() ? node.value() : node.name();
    enter(attempt, cell, row);
    return judge(
        attempt,
        List.of(row),
        List.of(List.of(shown.apply(cell.node()))),
        () -> List.of(List.of(attempt.refresh(cell.node()).map(shown).orElse(""))));
  }

  private static String admit(Attempt attempt, String value) {
    String text = Texts.admit(attempt, value, Texts.MOST_TYPED);
    if (text.contains("\t")) {
      throw new SkyException(
          ErrorCode.INVALID_ARGUMENT,
          "A cell's value cannot hold a tab, which moves to the next cell.");
    }
    return text;
  }

  private void enter(Attempt attempt, Aim.Element first, List<String> values) {
    goTo(attempt, first);
    for (int column = 0; column < values.size(); column++) {
      String value = values.get(column);
      List<String> lines = value.lines().toList();
      for (int line = 0; line < lines.size(); line++) {
        if (line > 0) {
          attempt.press("ctrl+Return");
        }
        Texts.type(attempt, lines.get(line), null, null);
      }
      // Clears a cell that gets no text. After text, drops the completion that Calc offers.
      attempt.press("Delete");
      attempt.press(column + 1 < values.size() ? "Tab" : "Return");
      attempt.awaitRead();
      Texts.requireNoDialog(attempt);
    }
  }

  /** Keys go to whichever cell has the cursor, so it must be seen to be there. */
  private void goTo(Attempt attempt, Aim.Element cell) {
    attempt.attend();
    Node node = cell.node();
    BooleanSupplier there =
        () ->
            attempt
                .refresh(node)
                .filter(now -> now.is(State.FOCUSED) || now.is(State.SELECTED))
                .isPresent();
    // Return after a row's last cell has usually brought it there.
    if (attempt.lastRoute() != null && node.is(State.FOCUSED)) {
      return;
    }
    if (attempt.toolkit() != Accessibility.Toolkit.LIBREOFFICE
        || !attempt.request(controls -> controls.focus(node, attempt.call))) {
      clicks.tap(attempt, cell);
    }
    if (!attempt.judge.reaches(there)) {
      throw new SkyException(
          ErrorCode.STALE,
          "The cursor did not go to %s, so nothing was typed there. If a cell is being edited, press Escape or Return first."
              .formatted(attempt.desk.indexes().brief(cell.item())));
    }
  }

  private static Outcome judge(
      Attempt attempt,
      List<List<String>> wanted,
      List<List<String>> before,
      Supplier<List<List<String>>> read) {
    if (attempt.judge.reaches(() -> shows(wanted, before, read.get()))) {
      return Outcome.CONFIRMED;
    }
    return read.get().equals(before)
            && wanted.stream().flatMap(List::stream).noneMatch(PARSED.asMatchPredicate())
        ? attempt.judge.noop("The cells did not change.")
        : Outcome.unverifiable(
            "Not every cell shows a change to what was entered. Check with read_table.");
  }

  /** Each cell shows its text, or else, for what the sheet parses, shows something new. */
  private static boolean shows(
      List<List<String>> wanted, List<List<String>> before, List<List<String>> now) {
    for (int row = 0; row < wanted.size(); row++) {
      for (int column = 0; column < wanted.get(row).size(); column++) {
        String value = wanted.get(row).get(column);
        String shown = now.get(row).get(column);
        boolean parsed =
            PARSED.matcher(value).matches()
                && !shown.isEmpty()
                && !shown.equals(before.get(row).get(column));
        if (!shown.equals(value) && !parsed) {
          return false;
        }
      }
    }
    return true;
  }
}
