package dev.skyrepl.helper.x11;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.skyrepl.helper.backend.Input.Spot;
import dev.skyrepl.helper.backend.NativeWindow;
import dev.skyrepl.helper.backend.Notes;
import dev.skyrepl.helper.xkb.Keymap.Stroke;
import dev.skyrepl.protocol.Call;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * A master pointer and keyboard, driven through XTEST: the person's, or a second pair of our own.
 * Modifiers are locked for a moment instead of held, so that one request sets them, Caps Lock and
 * the layout, and one puts all three back.
 */
final class Seat implements Channel {
  static final int CORE_POINTER = 2;
  static final int CORE_KEYBOARD = 3;

  private static final String SECOND_NAME = "sky-repl";
  private static final int SYNCHRONOUS = 0;
  private static final int ASYNCHRONOUS = 1;
  private static final int BUTTONS_MASK = 0x1f00;

  /** XTEST drives the pair that is this connection's client pointer. */
  final Connection x;

  final int pointer;
  final int keyboard;

  /** The device that XTEST types on. Its keymap becomes the master's with the first key. */
  final int typist;

  /** A window of ours that nobody sees, to hold a grab or the focus. */
  final int hideout;

  private final Notes notes;
  private final String note;

  /** The locked modifiers and layout to go back to; empty while nothing is changed or held. */
  private List<Integer> locksBefore = List.of();

  private Seat(Connection x, Map<String, Integer> devices, String name, Notes notes) {
    this.x = x;
    this.notes = notes;
    note = noteOf(name);
    pointer = requireNonNull(devices.get(name + " pointer"));
    keyboard = requireNonNull(devices.get(name + " keyboard"));
    typist = requireNonNull(devices.get(name + " XTEST keyboard"));
    x.request(Op.XI_SET_CLIENT_POINTER).u32(0).u16(pointer, 0).send();
    x.request(Op.XKB_USE_EXTENSION).u16(1, 0).ask().require();
    hideout = x.newHiddenWindow(0);
    x.request(Op.MAP_WINDOW).u32(hideout).send();
    notes.inherited(note).ifPresent(left -> locksBefore = Numbers.parse(left));
    letGo();
  }

  static Seat ofPerson(Connection x, Notes notes) {
    return new Seat(x, devices(x), "Virtual core", notes);
  }

  /**
   * Our own pair. It sends no core events, so its clicks pass the window manager's click-to-focus
   * grabs. It is found again by name and never removed: Chromium and GTK 3 apps crash when masters
   * come and go quickly.
   */
  static Seat second(String display, Notes notes) {
    Connection x = new Connection(display);
    Thread.ofPlatform().name("x11-second-seat").daemon().start(x::discardEvents);
    x.exclusively(
        () -> {
          if (!devices(x).containsKey(SECOND_NAME + " pointer")) {
            int addMaster = 1;
            int length = SECOND_NAME.length();
            x.request(Op.XI_CHANGE_HIERARCHY)
                .u8(1, 0, 0, 0)
                .u16(addMaster, 2 + (length + 3) / 4, length)
                .u8(0, 1)
                .bytes(SECOND_NAME.getBytes(UTF_8))
                .send();
          }
        });
    x.request(Op.XFIXES_QUERY_VERSION).u32(4, 0).ask().require();
    Seat seat = new Seat(x, devices(x), SECOND_NAME, notes);

    seat.park();
    return seat;
  }

  static boolean secondWasLeftBusy(Notes notes) {
    return notes.inherited(noteOf(SECOND_NAME)).isPresent();
  }

  private static String noteOf(String name) {
    return "undo.seat." + name;
  }

  private static Map<String, Integer> devices(Connection x) {
    x.request(Op.XI_QUERY_VERSION).u16(2, 2).ask().require();
    ByteBuffer reply = x.request(Op.XI_QUERY_DEVICE).u16(0, 0).ask().require();
    Map<String, Integer> devices = new HashMap<>();
    int at = Reply.HEADER;
    for (int device = 0; device < reply.getShort(8); device++) {
      int classes = reply.getShort(at + 6);
      byte[] name = new byte[reply.getShort(at + 8)];
      reply.get(at + 12, name);
      devices.put(new String(name, UTF_8), (int) reply.getShort(at));
      at += 12 + ((name.length + 3) & ~3);
      for (int skipped = 0; skipped < classes; skipped++) {
        at += 4 * reply.getShort(at + 2);
      }
    }
    return devices;
  }

  @Override
  public void moveTo(NativeWindow surface, Spot spot, int modifiers) {
    warp(spot);
  }

  @Override
  public void button(int button, boolean down, int modifiers) {
    lock(modifiers, 0);
    fake(down ? Events.BUTTON_PRESS : Events.BUTTON_RELEASE, physical(button), 0, 0);
    x.sync();
  }

  @Override
  public void keys(List<Stroke> strokes) {
    Stroke last = null;
    for (Stroke stroke : strokes) {
      if (last == null
          || last.modifiers() != stroke.modifiers()
          || last.group() != stroke.group()) {
        lock(stroke.modifiers(), stroke.group());
      }
      fake(Events.KEY_PRESS, stroke.keycode(), 0, 0);
      fake(Events.KEY_RELEASE, stroke.keycode(), 0, 0);
      last = stroke;
    }
    x.sync();
  }

  /** Releases whatever XTEST holds down, and puts the locks back. */
  void letGo() {
    if (locksBefore.isEmpty()) {
      return;
    }
    // The server ignores a release of what this device does not hold.
    for (int button = 1; button <= 3; button++) {
      fake(Events.BUTTON_RELEASE, button, 0, 0);
    }
    BitSet.valueOf(x.request(Op.QUERY_KEYMAP).ask().require().position(8)).stream()
        .forEach(keycode -> fake(Events.KEY_RELEASE, keycode, 0, 0));
    lock(locksBefore.get(0), locksBefore.get(1));
    x.sync();
    locksBefore = List.of();
    notes.remove(note);
  }

  Spot position() {
    ByteBuffer reply = queryPointer();
    return new Spot(reply.getShort(16), reply.getShort(18));
  }

  boolean isOver(NativeWindow window) {
    return x.lineage((int) window.id()).contains(queryPointer().getInt(12));
  }

  /** A window manager that grabs clicks holds back the release until it has passed on the press. */
  boolean holdsButton() {
    return (queryPointer().getShort(24) & BUTTONS_MASK) != 0;
  }

  void warp(Spot spot) {
    fake(Events.MOTION_NOTIFY, 0, spot.x(), spot.y());
    x.sync();
  }

  /** Moves the pointer to the screen's last pixel, so that it hovers over nothing that matters. */
  void park() {
    warp(new Spot(Short.MAX_VALUE, Short.MAX_VALUE));
  }

  /** Whether some client holds the pointer, and so would get its clicks wherever they are. */
  boolean isGrabbed() {
    boolean free = grab(ASYNCHRONOUS);
    ungrab();
    return !free;
  }

  /**
   * Keeps every other client from grabbing the pointer. Its movements and clicks wait in the
   * server's queue meanwhile, and none is lost.
   */
  Call.Registration reserve() {
    grab(SYNCHRONOUS);
    return this::ungrab;
  }

  private boolean grab(int mode) {
    ByteBuffer reply =
        x.request(Op.XI_GRAB_DEVICE)
            .u32(hideout, 0, 0)
            .u16(pointer)
            .u8(mode, ASYNCHRONOUS, 0, 0)
            .u16(0)
            .ask()
            .require();
    return reply.get(8) == 0;
  }

  private void ungrab() {
    x.request(Op.XI_UNGRAB_DEVICE).u32(0).u16(pointer, 0).send();
    x.flush();
  }

  private void lock(int modifiers, int group) {
    if (locksBefore.isEmpty()) {
      ByteBuffer state = x.request(Op.XKB_GET_STATE).u16(keyboard, 0).ask().require();
      locksBefore = List.of(Byte.toUnsignedInt(state.get(11)), (int) state.get(13));
      notes.put(note, Numbers.join(locksBefore));
    }
    x.request(Op.XKB_LATCH_LOCK_STATE)
        .u16(keyboard)
        .u8(0xff, modifiers, 1, group, 0, 0, 0, 0)
        .u16(0)
        .send();
  }

  /** The button that gives this one, as a left-handed mapping swaps them. */
  private int physical(int button) {
    ByteBuffer mapping = x.request(Op.GET_POINTER_MAPPING).ask().require();
    return IntStream.rangeClosed(1, Byte.toUnsignedInt(mapping.get(1)))
        .filter(each -> mapping.get(Reply.HEADER + each - 1) == button)
        .findFirst()
        .orElse(button);
  }

  private ByteBuffer queryPointer() {
    return x.request(Op.QUERY_POINTER).u32(x.root).ask().require();
  }

  private void fake(int type, int detail, int left, int top) {
    if (pointer == CORE_POINTER || type < Events.BUTTON_PRESS) {
      Xtest.onSlave(x, type, detail, left, top);
    } else {
      Xtest.withoutCursor(x, pointer, type, detail, left, top);
    }
  }
}
