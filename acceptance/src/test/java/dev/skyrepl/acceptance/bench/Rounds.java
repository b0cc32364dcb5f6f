package dev.skyrepl.acceptance.bench;

import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Times cases in turn, so that the machine's load falls on all alike. */
record Rounds(int warmUps, int timed) {
  static final Rounds WARM = new Rounds(3, 9);

  static final Rounds ONCE = new Rounds(0, 1);

  /** Enough for the JVM to compile a path, as it has in a server that has been in use. */
  static final Rounds HEATING = new Rounds(30, 1);

  /** For what takes seconds a round. */
  static final Rounds FEW = new Rounds(1, 5);

  /** Each case's median, in milliseconds. A null case is left out, and gets NaN. */
  double[] medians(@Nullable Case<?>... cases) {
    double[][] times = new double[cases.length][timed];
    for (int round = -warmUps; round < timed; round++) {
      for (int i = 0; i < cases.length; i++) {
        double time = cases[i] == null ? Double.NaN : cases[i].time();
        times[i][Math.max(round, 0)] = time;
      }
    }
    return Stream.of(times).mapToDouble(Rounds::median).toArray();
  }

  /** The same, but each case has all its rounds before the next begins. */
  double[] inBlocks(@Nullable Case<?>... cases) {
    return Stream.of(cases).mapToDouble(only -> medians(only)[0]).toArray();
  }

  double median(@Nullable Case<?> only) {
    return medians(only)[0];
  }

  static double median(double[] times) {
    return DoubleStream.of(times).sorted().skip(times.length / 2).findFirst().orElseThrow();
  }
}
