package dev.skyrepl.acceptance.bench;

import dev.skyrepl.acceptance.fixture.TestFiles;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** What a process costs in memory. */
final class Memory {
  private static final Pattern RESIDENT = Pattern.compile("VmRSS:\\s+(\\d+) kB");

  private Memory() {}

  static double megabytes(ProcessHandle process) {
    String status = TestFiles.readString(Path.of("/proc/" + process.pid(), "status"));
    return Long.parseLong(RESIDENT.matcher(status).results().findFirst().orElseThrow().group(1))
        / 1024.0;
  }
}
