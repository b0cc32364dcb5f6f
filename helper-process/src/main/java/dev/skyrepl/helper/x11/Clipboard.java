package dev.skyrepl.helper.x11;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skyrepl.helper.backend.Changes;
import dev.skyrepl.helper.backend.Waiting;
import dev.skyrepl.protocol.Call;
import dev.skyrepl.protocol.ErrorCode;
import dev.skyrepl.protocol.SkyException;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Puts text on the clipboard for one paste, and then what was there before. X11 cannot hand a
 * selection back to its last owner, so we go on serving a copy of every format that it offered.
 */
final class Clipboard {
  /** Below the size of the largest request. */
  private static final int MOST_BYTES = 12 << 20;

  private static final Duration TO_ANSWER = Duration.ofSeconds(2);
  private static final List<Atom> NOT_CONTENT =
      List.of(
          Atom.TARGETS,
          Atom.MULTIPLE,
          Atom.TIMESTAMP,
          Atom.SAVE_TARGETS,
          Atom.DELETE,
          Atom.INSERT_PROPERTY,
          Atom.INSERT_SELECTION);

  private final Connection x;
  private final Changes changes;
  private final int window;
  private final AtomicLong conversions = new AtomicLong();
  private final AtomicLong writes = new AtomicLong();
  private final Set<Long> readers = ConcurrentHashMap.newKeySet();
  private volatile Map<Integer, Content> offered = Map.of();
  private @Nullable Map<Integer, Content> saved;

  private record Content(int type, int format, ByteBuffer bytes) {}

  Clipboard(X11Windows windows) {
    x = windows.x;
    changes = windows.changes;
    window = x.newHiddenWindow(Events.PROPERTY_MASK);
    windows.events.on(Events.SELECTION_REQUEST, this::serve);
    windows.events.on(Events.SELECTION_NOTIFY, event -> count(conversions));
    windows.events.on(
        Events.PROPERTY_NOTIFY,
        event -> {
          if (event.getInt(4) == window && event.get(16) == 0) {
            count(writes);
          }
        });
  }

  /** Throws, with the clipboard untouched, if its content could not be put back afterwards. */
  void borrow(String text, Call call) {
    if (saved == null) {
      saved = owner() == window ? offered : copy(call);
    }
    Map<Integer, Content> formats = new LinkedHashMap<>();
    for (int type : List.of(x.atom(Atom.UTF8_STRING), x.atom("text/plain;charset=utf-8"))) {
      formats.put(type, new Content(type, 8, ByteBuffer.wrap(text.getBytes(UTF_8))));
    }
    // Asks clipboard managers to keep it out of their history.
    int hint = x.atom("x-kde-passwordManagerHint");
    formats.put(hint, new Content(hint, 8, ByteBuffer.wrap("secret".getBytes(UTF_8))));
    readers.clear();
    offer(formats);
  }

  boolean wasReadBy(long pid) {
    return readers.contains(pid);
  }

  /** Leaves alone what the person has copied meanwhile. */
  void giveBack() {
    if (saved != null && owner() == window) {
      offer(saved);
    }
    saved = null;
  }

  private void offer(Map<Integer, Content> formats) {
    offered = formats;
    x.request(Op.SET_SELECTION_OWNER)
        .u32(formats.isEmpty() ? 0 : window, x.atom(Atom.CLIPBOARD), 0)
        .send();
    x.sync();
  }

  private int owner() {
    return x.request(Op.GET_SELECTION_OWNER).u32(x.atom(Atom.CLIPBOARD)).ask().require().getInt(8);
  }

  private Map<Integer, Content> copy(Call call) {
    Map<Integer, Content> formats = new LinkedHashMap<>();
    if (owner() == 0) {
      return formats;
    }
    ByteBuffer targets = fetch(x.atom(Atom.TARGETS), call).bytes().order(ByteOrder.nativeOrder());
    while (targets.remaining() >= 4) {
      int target = targets.getInt();
      if (NOT_CONTENT.stream().noneMatch(atom -> x.atom(atom) == target)) {
        Content content = fetch(target, call);
        if (content.type() != 0) {
          formats.put(target, content);
        }
      }
    }
    return formats;
  }

  /** Follows ICCCM, by which large content comes in pieces, each after the last was deleted. */
  private Content fetch(int target, Call call) {
    long before = conversions.get();
    x.request(Op.CONVERT_SELECTION)
        .u32(window, x.atom(Atom.CLIPBOARD), target, x.atom(Atom.CLIPBOARD), 0)
        .send();
    x.flush();
    await(conversions, before, call);
    long written = writes.get();
    WindowProperty piece = take();
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    if (piece.type == x.atom(Atom.INCR)) {
      do {
        await(writes, written++, call);
        piece = take();
        all.writeBytes(piece.bytes);
      } while (piece.bytes.length > 0 && all.size() <= MOST_BYTES);
    } else {
      all.writeBytes(piece.bytes);
    }
    if (all.size() > MOST_BYTES) {
      throw cannotKeep(ErrorCode.UNSUPPORTED, "it holds more than 12 MB");
    }
    return new Content(piece.type, piece.format, ByteBuffer.wrap(all.toByteArray()));
  }

  private WindowProperty take() {
    int delete = 1;
    return new WindowProperty(
        x.request(Op.GET_PROPERTY, delete)
            .u32(window, x.atom(Atom.CLIPBOARD), 0, 0, MOST_BYTES)
            .ask());
  }

  private void await(AtomicLong counter, long after, Call call) {
    if (!Waiting.until(changes, call, TO_ANSWER, () -> counter.get() > after)) {
      throw cannotKeep(ErrorCode.NOT_RESPONDING, "the app that owns it does not answer");
    }
  }

  private static SkyException cannotKeep(ErrorCode code, String reason) {
    return new SkyException(
        code,
        "Pasting would lose what is on the clipboard, because %s. Use type_text or set_value."
            .formatted(reason));
  }

  private void count(AtomicLong counter) {
    counter.incrementAndGet();
    changes.signal();
  }

  private void serve(ByteBuffer request) {
    int requestor = request.getInt(12);
    int target = request.getInt(20);
    int property = request.getInt(24) == 0 ? target : request.getInt(24);
    Map<Integer, Content> formats = offered;
    Content content = target == x.atom(Atom.TARGETS) ? listOf(formats) : formats.get(target);
    long reader = Connection.pid(x.askPid(requestor));
    if (content != null) {
      byte[] bytes = new byte[content.bytes().limit()];
      content.bytes().get(0, bytes);
      x.request(Op.CHANGE_PROPERTY)
          .u32(requestor, property, content.type())
          .u8(content.format(), 0, 0, 0)
          .u32(bytes.length / (content.format() / 8))
          .bytes(bytes)
          .send();
    }
    x.event(requestor, 0, Events.SELECTION_NOTIFY, 0)
        .u32(request.getInt(4), requestor, request.getInt(16), target)
        .u32(content == null ? 0 : property, 0, 0)
        .send();
    x.flush();
    if (formats.containsKey(target)) {
      readers.add(reader);
      changes.signal();
    }
  }

  private Content listOf(Map<Integer, Content> formats) {
    ByteBuffer atoms = ByteBuffer.allocate(4 + 4 * formats.size()).order(ByteOrder.nativeOrder());
    atoms.putInt(x.atom(Atom.TARGETS));
    formats.keySet().forEach(atoms::putInt);
    return new Content(x.atom(Atom.ATOM), 32, atoms);
  }
}
