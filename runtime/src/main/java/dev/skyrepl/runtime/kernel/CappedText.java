package dev.skyrepl.runtime.kernel;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Text of which a result keeps the head and the tail, while a file takes the whole. */
final class CappedText {
  private static final int LIMIT = 64_000;
  private static final int KEPT_AT_EACH_END = 31_000;
  private static final long FILE_LIMIT = 100L << 20;

  private final Path tmpDir;
  private final ByteArrayOutputStream head = new ByteArrayOutputStream();
  private final ByteArrayOutputStream tail = new ByteArrayOutputStream();
  private long size;
  private @Nullable OutputStream file;
  private String whereabouts = "";

  CappedText(Path tmpDir) {
    this.tmpDir = tmpDir;
  }

  boolean isEmpty() {
    return size == 0;
  }

  void append(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    if (size + bytes.length > LIMIT) {
      save(bytes);
    }
    head.write(bytes, 0, Math.min(bytes.length, LIMIT - head.size()));
    if (tail.size() > 2 * LIMIT) {
      byte[] old = tail.toByteArray();
      tail.reset();
      appendToTail(old);
    }
    appendToTail(bytes);
    size += bytes.length;
  }

  /** Returns the text and starts afresh. */
  String take() {
    closeFile();
    String text = size <= LIMIT ? head.toString(UTF_8) : abridged();
    head.reset();
    tail.reset();
    size = 0;
    return text;
  }

  void closeFile() {
    try (OutputStream closing = file) {
      file = null;
    } catch (IOException e) {
      noteFailure(e);
    }
  }

  private void appendToTail(byte[] bytes) {
    int count = Math.min(bytes.length, KEPT_AT_EACH_END);
    tail.write(bytes, bytes.length - count, count);
  }

  private void save(byte[] bytes) {
    try {
      if (size <= LIMIT) {
        Path path = Files.createTempFile(tmpDir, "output-", ".txt");
        whereabouts = "The whole text is in " + path;
        // Unlike a channel, this stream survives an interrupt of the writing thread.
        file = new BufferedOutputStream(new FileOutputStream(path.toFile()));
        head.writeTo(file);
      }
      if (file != null) {
        file.write(bytes, 0, (int) Math.min(bytes.length, FILE_LIMIT - size));
        if (size + bytes.length > FILE_LIMIT) {
          whereabouts += ", up to its first " + (FILE_LIMIT >> 20) + " MB";
          closeFile();
        }
      }
    } catch (IOException e) {
      noteFailure(e);
      closeFile();
    }
  }

  private void noteFailure(IOException e) {
    whereabouts = "The whole text could not be saved: " + e.getMessage();
  }

  private String abridged() {
    byte[] first = head.toByteArray();
    byte[] last = tail.toByteArray();
    int end = nextCharacter(first, KEPT_AT_EACH_END);
    int start = nextCharacter(last, last.length - KEPT_AT_EACH_END);
    return new String(first, 0, end, UTF_8)
        + "\n[%d of %d bytes are left out here, since a result holds 64 KB of text. %s]\n"
            .formatted(size - end - (last.length - start), size, whereabouts)
        + new String(last, start, last.length - start, UTF_8);
  }

  private static int nextCharacter(byte[] utf8, int from) {
    int index = from;
    while ((utf8[index] & 0xC0) == 0x80) {
      index++;
    }
    return index;
  }
}
