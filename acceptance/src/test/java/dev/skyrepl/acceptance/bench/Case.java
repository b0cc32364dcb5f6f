package dev.skyrepl.acceptance.bench;

import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * One thing to time.
 *
 * @param prepare runs before each round, off the clock
 * @param check runs after each round, off the clock, and throws if the result is wrong
 */
record Case<T>(Runnable prepare, Supplier<T> work, Consumer<T> check) {
  static <T> Case<T> of(Supplier<T> work, Consumer<T> check) {
    return new Case<>(() -> {}, work, check);
  }

  Case<T> after(Runnable preparation) {
    return new Case<>(preparation, work, check);
  }

  /** One round, in milliseconds. */
  double time() {
    prepare.run();
    long start = System.nanoTime();
    T result = work.get();
    long end = System.nanoTime();
    check.accept(result);
    return (end - start) / 1e6;
  }
}
