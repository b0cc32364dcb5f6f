package dev.skyrepl.helper.image;

import dev.skyrepl.helper.backend.Pixels;
import dev.skyrepl.protocol.api.Rect;
import java.nio.IntBuffer;
import java.util.Arrays;

/** A private copy of a picture, to draw on and to encode. */
public final class Canvas {
  private static final int GLYPH_WIDTH = 5;
  private static final int GLYPH_HEIGHT = 7;

  /** Each digit's seven rows, five bits to a row. */
  private static final int[][] DIGITS = {
    {14, 17, 19, 21, 25, 17, 14},
    {4, 12, 4, 4, 4, 4, 14},
    {14, 17, 1, 2, 4, 8, 31},
    {30, 1, 1, 14, 1, 1, 30},
    {2, 6, 10, 18, 31, 2, 2},
    {31, 16, 30, 1, 1, 17, 14},
    {6, 8, 16, 30, 17, 17, 14},
    {31, 1, 2, 4, 8, 8, 8},
    {14, 17, 17, 14, 17, 17, 14},
    {14, 17, 17, 15, 1, 2, 12}
  };

  private static final int MARK_COLOR = 0xc4006e;

  final int width;
  final int height;
  final int[] rgb;

  private Canvas(int width, int height) {
    this.width = width;
    this.height = height;
    this.rgb = new int[width * height];
  }

  /** Copies an area of a picture, made smaller by a scale of at most 1. */
  public static Canvas of(Pixels source, Rect area, double scale) {
    Rect from = area.intersection(new Rect(0, 0, source.width(), source.height()));
    Canvas canvas =
        new Canvas(
            Math.max(1, from.scaled(scale).width()), Math.max(1, from.scaled(scale).height()));
    if (from.isEmpty()) {
      return canvas;
    }
    if (scale < 1) {
      canvas.shrink(source, from);
    } else {
      for (int y = 0; y < from.height(); y++) {
        source
            .rgb()
            .get(
                (from.y() + y) * source.width() + from.x(),
                canvas.rgb,
                y * canvas.width,
                canvas.width);
      }
    }
    return canvas;
  }

  public Pixels pixels() {
    return new Pixels(width, height, IntBuffer.wrap(rgb));
  }

  public void fill(Rect area, int color) {
    Rect inside = area.intersection(new Rect(0, 0, width, height));
    for (int y = inside.y(); y < inside.y() + inside.height(); y++) {
      Arrays.fill(rgb, y * width + inside.x(), y * width + inside.x() + inside.width(), color);
    }
  }

  /** Outlines an area, and writes a number at its top right corner, where it hides the least. */
  public void mark(Rect area, int number) {
    fill(new Rect(area.x(), area.y(), area.width(), 1), MARK_COLOR);
    fill(new Rect(area.x(), area.y() + area.height() - 1, area.width(), 1), MARK_COLOR);
    fill(new Rect(area.x(), area.y(), 1, area.height()), MARK_COLOR);
    fill(new Rect(area.x() + area.width() - 1, area.y(), 1, area.height()), MARK_COLOR);
    String digits = Integer.toString(number);
    int step = GLYPH_WIDTH + 3;
    int tag = digits.length() * step + 2;
    boolean bareText = area.height() < 2 * GLYPH_HEIGHT + 4;
    boolean wide = area.width() > 4 * tag;
    int left =
        Math.clamp(
            area.x() + area.width() - (bareText ? 0 : wide ? tag : tag / 2),
            0,
            Math.max(0, width - tag));
    int top = Math.max(0, area.y() - (wide || bareText ? 0 : 7));
    fill(new Rect(left, top, tag, GLYPH_HEIGHT + 4), MARK_COLOR);
    for (int i = 0; i < digits.length(); i++) {
      int[] rows = DIGITS[digits.charAt(i) - '0'];
      for (int y = 0; y < GLYPH_HEIGHT; y++) {
        for (int x = 0; x < GLYPH_WIDTH; x++) {
          if ((rows[y] >> (GLYPH_WIDTH - 1 - x) & 1) != 0) {
            fill(new Rect(left + 2 + i * step + x, top + 2 + y, 2, 1), 0xffffff);
          }
        }
      }
    }
  }

  /** Each pixel becomes the mean of the area that it covers, which keeps thin strokes of text. */
  private void shrink(Pixels source, Rect from) {
    int[] pixels = source.rgb().array();
    Cover across = new Cover(from.width(), width);
    Cover down = new Cover(from.height(), height);
    // Red and blue are summed in one int, which the weights' total of 256 leaves room for.
    int[] redBlue = new int[from.width() + across.taps];
    int[] green = new int[from.width() + across.taps];
    for (int y = 0; y < height; y++) {
      Arrays.fill(redBlue, 0);
      Arrays.fill(green, 0);
      for (int tap = 0; tap < down.taps; tap++) {
        int weight = down.weights[y * down.taps + tap];
        if (weight > 0) {
          int start =
              source.rgb().arrayOffset()
                  + (from.y() + down.first[y] + tap) * source.width()
                  + from.x();
          addRow(pixels, start, from.width(), weight, redBlue, green);
        }
      }
      shrinkRow(across, redBlue, green, y * width);
    }
  }

  private static void addRow(
      int[] pixels, int start, int count, int weight, int[] redBlue, int[] green) {
    for (int x = 0; x < count; x++) {
      redBlue[x] += (pixels[start + x] & 0xff00ff) * weight;
      green[x] += (pixels[start + x] & 0xff00) * weight;
    }
  }

  private void shrinkRow(Cover across, int[] redBlue, int[] green, int start) {
    for (int x = 0; x < width; x++) {
      int redBlueSum = 0;
      int greenSum = 0;
      for (int tap = 0; tap < across.taps; tap++) {
        int weight = across.weights[x * across.taps + tap];
        redBlueSum += (redBlue[across.first[x] + tap] >>> 8 & 0xff00ff) * weight;
        greenSum += (green[across.first[x] + tap] >>> 8 & 0xff00) * weight;
      }
      rgb[start + x] = (redBlueSum >>> 8 & 0xff00ff) | (greenSum >>> 8 & 0xff00);
    }
  }

  /** Which source pixels each target pixel covers along one axis, with weights that sum to 256. */
  private static final class Cover {
    final int taps;
    final int[] first;
    final int[] weights;

    Cover(int sourceLength, int targetLength) {
      taps = Math.ceilDiv(sourceLength, targetLength) + 1;
      first = new int[targetLength];
      weights = new int[targetLength * taps];
      for (int i = 0; i < targetLength; i++) {
        long start = (long) i * sourceLength;
        first[i] = (int) (start / targetLength);
        int given = 0;
        for (int tap = 0; tap < taps; tap++) {
          long covered = Math.min(sourceLength, (first[i] + tap + 1L) * targetLength - start);
          weights[i * taps + tap] = (int) (covered * 256 / sourceLength) - given;
          given += weights[i * taps + tap];
        }
      }
    }
  }
}
