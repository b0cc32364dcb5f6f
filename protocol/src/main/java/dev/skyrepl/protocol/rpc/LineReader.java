package dev.skyrepl.protocol.rpc;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** Splits a stream into lines, buffering at most {@code maxLineBytes} of a line. */
public final class LineReader {
  private final InputStream in;
  private final int maxLineBytes;
  private final byte[] buffer = new byte[64 * 1024];
  private int bufferStart;
  private int bufferEnd;
  private boolean discardingLine;

  public LineReader(InputStream in, int maxLineBytes) {
    this.in = in;
    this.maxLineBytes = maxLineBytes;
  }

  /**
   * Returns the next line, or null at the end of the stream.
   *
   * @throws RpcException once a line exceeds {@code maxLineBytes}; the next call skips that line
   */
  public byte @Nullable [] readLine() throws IOException {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    while (fillBuffer()) {
      int chunkStart = bufferStart;
      int chunkEnd = chunkStart;
      while (chunkEnd < bufferEnd && buffer[chunkEnd] != '\n') {
        chunkEnd++;
      }
      boolean lineComplete = chunkEnd < bufferEnd;
      bufferStart = lineComplete ? chunkEnd + 1 : bufferEnd;
      if (discardingLine) {
        discardingLine = !lineComplete;
        continue;
      }
      if (chunkEnd - chunkStart > maxLineBytes - line.size()) {
        discardingLine = !lineComplete;
        throw new RpcException(
            RpcException.INVALID_REQUEST,
            "A message may contain at most " + maxLineBytes + " bytes.");
      }
      line.write(buffer, chunkStart, chunkEnd - chunkStart);
      if (lineComplete) {
        return line.toByteArray();
      }
    }
    return line.size() == 0 ? null : line.toByteArray();
  }

  private boolean fillBuffer() throws IOException {
    if (bufferStart == bufferEnd) {
      bufferStart = 0;
      bufferEnd = Math.max(0, in.read(buffer));
    }
    return bufferStart < bufferEnd;
  }
}
