package dev.skyrepl.runtime.consent;

import dev.skyrepl.protocol.ConsentRequest;
import dev.skyrepl.protocol.ErrorCode;
import dev.skyrepl.protocol.SkyException;
import dev.skyrepl.protocol.pipe.Grants;
import dev.skyrepl.runtime.config.Config;
import dev.skyrepl.runtime.config.ConfigException;
import dev.skyrepl.runtime.config.ConfigFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** What one session may do: by the command line, by the config file, and by answered prompts. */
public final class Consent {
  private final Permissions flags;
  private final ConfigFile configFile;
  private final boolean privateDesktop;
  private final List<String> writableFolders;
  private final Set<String> appsForThisRun = ConcurrentHashMap.newKeySet();
  private volatile boolean foregroundForThisRun;

  public Consent(
      Permissions flags, ConfigFile configFile, boolean privateDesktop, List<Path> writable) {
    this.flags = flags;
    this.configFile = configFile;
    this.privateDesktop = privateDesktop;
    this.writableFolders = writable.stream().map(Path::toString).toList();
  }

  /** Reads the config file each time, so that a revoked grant ends at once. */
  public Grants grants() {
    Config config;
    try {
      config = configFile.read();
    } catch (ConfigException e) {
      throw new SkyException(
          ErrorCode.DENIED, e.getMessage() + " Nothing is allowed until the person mends it.");
    }
    Permissions all = flags.with(config);
    return new Grants(
        all.ownCode(),
        all.allowApps(),
        all.denyApps(),
        Permissions.both(config.grantedApps(), appsForThisRun),
        all.foreground() || foregroundForThisRun,
        privateDesktop,
        writableFolders);
  }

  /** Keeps a yes, and passes the answer on. */
  Prompt.Answer record(ConsentRequest request, Prompt.Answer answer) {
    if (answer == Prompt.Answer.ALWAYS) {
      try {
        configFile.grantApp(request.appId());
      } catch (ConfigException e) {
        System.err.println("sky-repl: the grant holds for this run only. " + e.getMessage());
        return record(request, Prompt.Answer.THIS_RUN);
      }
    } else if (answer == Prompt.Answer.THIS_RUN && request.kind() == ConsentRequest.Kind.APP) {
      appsForThisRun.add(request.appId());
    } else if (answer == Prompt.Answer.THIS_RUN) {
      foregroundForThisRun = true;
    }
    return answer;
  }
}
