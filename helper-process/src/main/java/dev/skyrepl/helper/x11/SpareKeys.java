package dev.skyrepl.helper.x11;

import dev.skyrepl.helper.backend.Notes;
import dev.skyrepl.helper.xkb.Keymap;
import dev.skyrepl.helper.xkb.Keymap.Stroke;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Lends keysyms that the layout lacks to keys that have none, two to a key. */
final class SpareKeys {
  private static final String NOTE = "undo.keycodes";

  private final Connection x;
  private final Notes notes;
  private List<Integer> borrowed = List.of();

  SpareKeys(Connection x, Notes notes) {
    this.x = x;
    this.notes = notes;
    notes.inherited(NOTE).ifPresent(note -> borrowed = Numbers.parse(note));
    giveBack();
  }

  boolean isLending() {
    return !borrowed.isEmpty();
  }

  /** Replaces the last loan, so the app must have read the keys that were pressed under that. */
  Map<Integer, Stroke> lend(List<Integer> keycodes, List<Integer> keysyms) {
    List<Integer> needed = keycodes.subList(0, (keysyms.size() + 1) / 2);
    borrowed = Stream.concat(borrowed.stream(), needed.stream()).distinct().toList();
    notes.put(NOTE, Numbers.join(borrowed));
    Map<Integer, Stroke> strokes = new HashMap<>();
    for (int i = 0; i < keysyms.size(); i += 2) {
      int keycode = needed.get(i / 2);
      // Given one letter alone, the server would put its small form first.
      int shifted = keysyms.get(Math.min(i + 1, keysyms.size() - 1));
      assign(keycode, keysyms.get(i), shifted);
      strokes.put(shifted, new Stroke(keycode, Keymap.SHIFT, 0));
      strokes.put(keysyms.get(i), new Stroke(keycode, 0, 0));
    }
    x.sync();
    return strokes;
  }

  void giveBack() {
    if (isLending()) {
      borrowed.forEach(keycode -> assign(keycode, 0, 0));
      x.sync();
      borrowed = List.of();
      notes.remove(NOTE);
    }
  }

  private void assign(int keycode, int plain, int shifted) {
    x.request(Op.CHANGE_KEYBOARD_MAPPING, 1).u8(keycode, 2, 0, 0).u32(plain, shifted).send();
  }
}
