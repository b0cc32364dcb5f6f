package dev.skyrepl.protocol.api;

import com.fasterxml.jackson.annotation.JsonIgnore;

/** A rectangle of pixels. */
public record Rect(int x, int y, int width, int height) {
  public static final Rect EMPTY = new Rect(0, 0, 0, 0);

  @JsonIgnore
  public boolean isEmpty() {
    return width <= 0 || height <= 0;
  }

  @JsonIgnore
  public int getCenterX() {
    return x + width / 2;
  }

  @JsonIgnore
  public int getCenterY() {
    return y + height / 2;
  }

  @JsonIgnore
  public long getArea() {
    return isEmpty() ? 0 : (long) width * height;
  }

  public boolean contains(int pointX, int pointY) {
    return pointX >= x && pointY >= y && pointX < (long) x + width && pointY < (long) y + height;
  }

  public Rect translate(int deltaX, int deltaY) {
    return new Rect(x + deltaX, y + deltaY, width, height);
  }

  public Rect scale(double factor) {
    return new Rect(
        (int) Math.round(x * factor),
        (int) Math.round(y * factor),
        (int) Math.round(width * factor),
        (int) Math.round(height * factor));
  }

  /** Returns the smallest rectangle that contains this one and {@code other}. */
  public Rect computeUnion(Rect other) {
    if (isEmpty() || other.isEmpty()) {
      return isEmpty() ? other : this;
    }
    int left = Math.min(x, other.x);
    int top = Math.min(y, other.y);
    return new Rect(
        left,
        top,
        Math.max(x + width, other.x + other.width) - left,
        Math.max(y + height, other.y + other.height) - top);
  }

  /** Returns the overlap with {@code other}, or {@link #EMPTY} if there is none. */
  public Rect computeIntersection(Rect other) {
    int left = Math.max(x, other.x);
    int top = Math.max(y, other.y);
    long right = Math.min((long) x + width, (long) other.x + other.width);
    long bottom = Math.min((long) y + height, (long) other.y + other.height);
    return right <= left || bottom <= top
        ? EMPTY
        : new Rect(left, top, (int) (right - left), (int) (bottom - top));
  }
}
