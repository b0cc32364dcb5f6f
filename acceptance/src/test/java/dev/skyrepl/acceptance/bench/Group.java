package dev.skyrepl.acceptance.bench;

/**
 * A set of benchmark cases that share one private desktop. An implementation in this package named
 * {@code SomethingBench} is discovered as the group {@code something}, without registration.
 */
interface Group {
  void run(BenchmarkContext context);
}
