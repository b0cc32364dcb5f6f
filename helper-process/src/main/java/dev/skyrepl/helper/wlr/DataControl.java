package dev.skyrepl.helper.wlr;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skyrepl.helper.backend.Changes;
import dev.skyrepl.helper.unix.Descriptor;
import dev.skyrepl.helper.wayland.Answers;
import dev.skyrepl.helper.wayland.Clipboard;
import dev.skyrepl.helper.wayland.Event;
import dev.skyrepl.helper.wayland.Wire;
import dev.skyrepl.protocol.Call;
import dev.skyrepl.protocol.ErrorCode;
import dev.skyrepl.protocol.SkyException;
import java.io.IOException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * The clipboard by wlr-data-control. What is put back is served for as long as this process runs.
 */
public final class DataControl implements Clipboard {
  public static final String PROTOCOL = "zwlr_data_control_manager_v1";

  // Requests.
  private static final int CREATE_SOURCE = 0;
  private static final int GET_DEVICE = 1;
  private static final int SET_SELECTION = 0;
  private static final int OFFER = 0;
  private static final int RECEIVE = 0;
  private static final int DESTROY = 1;

  // Events.
  private static final int DATA_OFFER = 0;
  private static final int SELECTION = 1;
  private static final int SEND = 0;

  private static final List<String> TEXT_TYPES =
      List.of("text/plain;charset=utf-8", "text/plain", "UTF8_STRING");
  private static final int MOST_SAVED = 32 << 20;
  private static final Duration TO_SAVE = Duration.ofSeconds(2);

  private final Wire wire;
  private final Changes changes;
  private final Map<Integer, List<String>> typesOfOffer = new ConcurrentHashMap<>();
  private int manager;
  private int device;
  private volatile int selection;
  private @Nullable Source lent;
  private Map<String, byte[]> saved = Map.of();

  public DataControl(Wire wire, Changes changes) {
    this.wire = wire;
    this.changes = changes;
  }

  @Override
  public boolean isOffered() {
    return wire.offers(PROTOCOL);
  }

  @Override
  public void borrow(String text, Call call) {
    if (device == 0) {
      manager = wire.bind(PROTOCOL, 1, Wire.Listener.DEAF);
      int seat = wire.bind("wl_seat", 1, Wire.Listener.DEAF);
      device = wire.create(this::onDevice, manager, GET_DEVICE, Wire.NEW, seat);
    }
    wire.sync(call);
    if (lent == null || lent.replaced) {
      saved = save(call);
    }
    Map<String, byte[]> content = new LinkedHashMap<>();
    byte[] bytes = text.getBytes(UTF_8);
    TEXT_TYPES.forEach(type -> content.put(type, bytes));
    lent = new Source(content);
    wire.sync(call);
  }

  @Override
  public int reads() {
    return lent == null ? 0 : lent.reads.get();
  }

  @Override
  public void giveBack() {
    if (lent == null) {
      return;
    }
    Call tidy = Call.withTimeout(Answers.PATIENCE);
    wire.sync(tidy);
    if (!lent.replaced && saved.isEmpty()) {
      wire.send(device, SET_SELECTION, 0);
    } else if (!lent.replaced) {
      var unused = new Source(saved);
    }
    lent = null;
    saved = Map.of();
    wire.sync(tidy);
  }

  private Map<String, byte[]> save(Call call) {
    int offer = selection;
    Map<String, byte[]> content = new LinkedHashMap<>();
    int room = MOST_SAVED;
    try (Call wait = call.child(TO_SAVE)) {
      for (String type : typesOfOffer.getOrDefault(offer, List.of())) {
        byte[] bytes = receive(offer, type, room, wait);
        content.put(type, bytes);
        room -= bytes.length;
      }
    } catch (IOException e) {
      // An image is offered in many formats, of which the first are the best.
      if (content.isEmpty()) {
        throw new SkyException(
            ErrorCode.UNSUPPORTED,
            "What the person has on the clipboard could not be saved (%s), so it is left alone. Use type_text."
                .formatted(e.getMessage()));
      }
    }
    return content;
  }

  private byte[] receive(int offer, String type, int most, Call call) throws IOException {
    Descriptor.Pipe pipe = Descriptor.pipe();
    try (Descriptor reading = pipe.reading()) {
      // A request to an offer that has been destroyed would end the connection.
      synchronized (typesOfOffer) {
        try (Descriptor writing = pipe.writing()) {
          if (offer != selection) {
            throw new IOException("it has just changed");
          }
          wire.send(offer, RECEIVE, type, writing);
        }
      }
      return reading.drain(most, call);
    }
  }

  private void onDevice(int opcode, Event event) {
    if (opcode == DATA_OFFER) {
      int offer = event.number();
      List<String> types = new CopyOnWriteArrayList<>();
      typesOfOffer.put(offer, types);
      wire.listen(offer, (only, type) -> types.add(type.text()));
    } else if (opcode == SELECTION) {
      synchronized (typesOfOffer) {
        if (typesOfOffer.remove(selection) != null) {
          wire.send(selection, DESTROY);
        }
        selection = event.number();
      }
    }
  }

  /** Content that is on the clipboard from its making until something replaces it. */
  private final class Source {
    final AtomicInteger reads = new AtomicInteger();
    volatile boolean replaced;

    private final Map<String, byte[]> content;
    private final int id;

    Source(Map<String, byte[]> content) {
      this.content = content;
      id = wire.create(this::on, manager, CREATE_SOURCE, Wire.NEW);
      content.keySet().forEach(type -> wire.send(id, OFFER, type));
      wire.send(device, SET_SELECTION, id);
    }

    private void on(int opcode, Event event) {
      if (opcode == SEND) {
        byte[] bytes = content.getOrDefault(event.text(), new byte[0]);
        Descriptor pipe = event.descriptor();
        Thread.ofPlatform().daemon().name("clipboard").start(() -> serve(bytes, pipe));
      } else {
        replaced = true;
        wire.send(id, DESTROY);
      }
    }

    private void serve(byte[] bytes, Descriptor pipe) {
      try (pipe) {
        pipe.feed(bytes, Call.withTimeout(Answers.PATIENCE));
      } catch (IOException e) {
        return; // The reader has lost interest.
      }
      reads.incrementAndGet();
      changes.signal();
    }
  }
}
