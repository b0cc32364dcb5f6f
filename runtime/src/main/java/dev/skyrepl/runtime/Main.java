package dev.skyrepl.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skyrepl.hooks.HookCommand;
import dev.skyrepl.protocol.Os;
import dev.skyrepl.protocol.rpc.RpcMessages;
import dev.skyrepl.runtime.cli.RootCommand;
import dev.skyrepl.runtime.cli.WindowsArgumentParser;

/** The entry point that {@code bin/sky-repl} starts. */
public final class Main {
  private Main() {}

  public static void main(String[] jvmArgs) {
    String[] args = Os.isWindows() ? WindowsArgumentParser.resolveArguments(jvmArgs) : jvmArgs;
    // The host blocks on its hook, so `hook` bypasses picocli to reduce startup time.
    if (args.length == 1 && args[0].equals("hook")) {
      System.exit(HookCommand.run());
    }
    // Initialize Jackson on a background thread while the command line is parsed.
    Thread.ofPlatform().daemon().start(() -> RpcMessages.parse("{}".getBytes(UTF_8)));
    // Exclude unused type converters, which picocli would load by reflection.
    System.setProperty("picocli.converters.excludes", "java\\.(sql|time)\\..*");
    System.setProperty("picocli.disable.closures", "true");
    System.exit(RootCommand.execute(args));
  }
}
