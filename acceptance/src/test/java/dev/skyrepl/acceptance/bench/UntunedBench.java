package dev.skyrepl.acceptance.bench;

import java.util.List;

/** Runs the loop benchmark on apps that were not used for performance tuning. */
final class UntunedBench extends LoopBench {
  @Override
  List<TargetApp> getTargetApps() {
    return List.of(TargetApp.WRITER, TargetApp.THUNAR, TargetApp.KATE);
  }
}
