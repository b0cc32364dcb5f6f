package dev.skyrepl.runtime.kernel;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.skyrepl.protocol.Json;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One result in the making: text, images and response metadata. Safe for use from any thread. */
final class Output {
  private static final int MAX_IMAGES = 8;

  private final CappedText text;
  private final Set<Image> images = new LinkedHashSet<>();
  private final ObjectNode meta = Json.createObject();
  private @Nullable Consumer<String> stream;
  private int droppedImages;
  private boolean lineOpen;

  Output(Path tmpDir) {
    text = new CappedText(tmpDir);
  }

  /** What was written earlier goes to the stream first. */
  synchronized void streamTo(@Nullable Consumer<String> target) {
    stream = target;
    if (target != null && !text.isEmpty()) {
      target.accept(text.take());
    }
  }

  synchronized void write(String more) {
    if (more.isEmpty()) {
      return;
    }
    lineOpen = !more.endsWith("\n");
    if (stream == null) {
      text.append(more);
    } else {
      stream.accept(more);
    }
  }

  /** Writes a line of our own among the cell's. */
  synchronized void notice(String line) {
    write((lineOpen ? "\n" : "") + line + "\n");
  }

  /** Adds a final value or an error on a line of its own. These are never streamed. */
  synchronized void report(String lines) {
    text.append(lineOpen && !text.isEmpty() ? "\n" + lines : lines);
    lineOpen = true;
  }

  /** The newest images are kept, since they show the state that the cell left behind. */
  synchronized void emit(Image image) {
    images.add(image);
    if (images.size() > MAX_IMAGES) {
      images.remove(images.iterator().next());
      droppedImages++;
    }
  }

  synchronized void addMeta(ObjectNode more) {
    meta.setAll(more);
  }

  synchronized void closeFile() {
    text.closeFile();
  }

  synchronized CellResult toResult(CellResult.Outcome outcome) {
    if (droppedImages > 0) {
      report(
          "[A result holds %d images; the %d before these were left out.]"
              .formatted(MAX_IMAGES, droppedImages));
    }
    stream = null;
    return new CellResult(outcome, text.take(), List.copyOf(images), meta);
  }
}
