/** The benchmarks of {@code scripts/bench}. Each class named {@code *Bench} is a group of cases. */
@NullMarked
package dev.skyrepl.acceptance.bench;

import org.jspecify.annotations.NullMarked;
