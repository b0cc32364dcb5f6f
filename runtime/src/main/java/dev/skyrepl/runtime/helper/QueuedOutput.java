package dev.skyrepl.runtime.helper;

import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Writes on a thread of its own, so that a helper that has stopped reading blocks no caller. */
final class QueuedOutput extends OutputStream {
  private final OutputStream out;
  private final ExecutorService writer =
      Executors.newSingleThreadExecutor(
          Thread.ofPlatform().name("helper-writer").daemon().factory());

  QueuedOutput(OutputStream out) {
    this.out = out;
  }

  @Override
  public void write(int oneByte) throws IOException {
    write(new byte[] {(byte) oneByte}, 0, 1);
  }

  @Override
  public synchronized void write(byte[] bytes, int offset, int length) throws IOException {
    if (writer.isShutdown()) {
      throw new EOFException("the pipe is closed");
    }
    byte[] copy = Arrays.copyOfRange(bytes, offset, offset + length);
    queue(
        () -> {
          out.write(copy);
          out.flush();
          return copy;
        });
  }

  @Override
  public synchronized void close() {
    if (!writer.isShutdown()) {
      queue(
          () -> {
            out.close();
            return out;
          });
      writer.shutdown();
    }
  }

  /** A failed write means that the helper has gone, which its reader reports. */
  private void queue(Callable<Object> write) {
    var unused = writer.submit(write);
  }
}
