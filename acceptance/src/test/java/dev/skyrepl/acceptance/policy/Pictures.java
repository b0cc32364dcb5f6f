package dev.skyrepl.acceptance.policy;

import dev.skyrepl.acceptance.harness.ToolResult;
import dev.skyrepl.protocol.api.Rect;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;

/** Looks at screenshots. */
final class Pictures {
  /** The window backgrounds of Qt's Fusion style and of GTK's Adwaita theme. */
  static final int QT_BACKGROUND = 0xefefef;

  static final int GTK_BACKGROUND = 0xf6f5f4;

  private Pictures() {}

  /** The part of the picture, from 0 to 1, that has this colour. */
  static double share(ToolResult.Image image, int rgb) {
    BufferedImage picture = decode(image);
    int[] pixels = pixels(picture, new Rect(0, 0, picture.getWidth(), picture.getHeight()));
    return IntStream.of(pixels).filter(pixel -> (pixel & 0xffffff) == rgb).count()
        / (double) pixels.length;
  }

  static long coloursIn(ToolResult.Image image, Rect area) {
    return IntStream.of(pixels(decode(image), area)).distinct().count();
  }

  private static int[] pixels(BufferedImage picture, Rect area) {
    return picture.getRGB(area.x(), area.y(), area.width(), area.height(), null, 0, area.width());
  }

  private static BufferedImage decode(ToolResult.Image image) {
    try {
      return ImageIO.read(new ByteArrayInputStream(image.decodeBytes()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
