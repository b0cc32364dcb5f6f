package dev.skyrepl.runtime.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ConfigFileTest {
  private static final String VALID_CONFIG =
      """
      version = 1
      allow_apps = ["kcalc"] # for sums
      deny_apps = [
        "Mail", # not [this] one
      ]
      allow_foreground = true
      allow_read = ["~/Documents", "/srv/data"]
      """;

  @TempDir Path homeDirectory;
  private ConfigFile configFile;

  @BeforeEach
  void createConfigFile() {
    configFile = ConfigFile.of(Map.of("HOME", homeDirectory.toString()));
  }

  private void writeConfig(String text) throws IOException {
    Files.createDirectories(configFile.getPath().getParent());
    Files.writeString(configFile.getPath(), text);
  }

  @Test
  void resolvesPathInConfigDirectoryAndDefaultsToNoPermissions() {
    assertThat(configFile.getPath())
        .isEqualTo(homeDirectory.resolve(".config/sky-repl/config.toml"));
    assertThat(ConfigFile.of(Map.of("XDG_CONFIG_HOME", "/etc/xdg")).getPath())
        .isEqualTo(Path.of("/etc/xdg/sky-repl/config.toml"));
    assertThat(configFile.read()).isEqualTo(Config.DEFAULT);
  }

  static Stream<String> provideFormattingVariants() {
    return Stream.of(
        VALID_CONFIG,
        "\uFEFF" + VALID_CONFIG,
        VALID_CONFIG.replace("\n", "\r\n"),
        VALID_CONFIG.strip(),
        VALID_CONFIG.replace('"', '\''));
  }

  @ParameterizedTest
  @MethodSource("provideFormattingVariants")
  void readsAndEditsEveryFormattingVariant(String text) throws IOException {
    writeConfig(text);
    configFile.grantApp("org.kde.kate");

    assertThat(configFile.read())
        .isEqualTo(
            new Config(
                List.of("kcalc"),
                List.of("Mail"),
                List.of("org.kde.kate"),
                true,
                List.of(homeDirectory.resolve("Documents"), Path.of("/srv/data")),
                List.of()));
    assertThat(configFile.getPath()).content().contains("# for sums", "# not [this] one");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          deny_app = ["mail"]        | line 2: deny_app is not a setting; use deny_apps
          Deny-Apps = ["mail"]       | line 2: Deny-Apps is not a setting; use deny_apps
          [policy]                   | line 2: policy is not a setting; valid keys are version,
          deny_apps = "mail"         | line 2: deny_apps must be a list
          deny_apps = ["mail", 3]    | line 2: deny_apps must be a list
          deny_apps = [mail]         | line 2: not TOML
          deny_apps = [“mail”]       | line 2: not TOML
          allow_foreground = "false" | line 2: allow_foreground must be true or false
          allow_write = ["out"]      | line 2: allow_write has "out", which must begin with /
          version = 2                | line 2: version is 2, but this sky-repl supports only version 1
          """)
  void reportsLineAndCauseOfErrorWithoutWriting(String line, String expectedMessage)
      throws IOException {
    String text = "allow_apps = [\"*\"]\n" + line + "\n";
    writeConfig(text);

    assertThatThrownBy(configFile::read)
        .isInstanceOf(ConfigException.class)
        .hasMessageContainingAll(configFile.getPath().toString(), expectedMessage);
    assertThatThrownBy(() -> configFile.grantApp("kcalc")).isInstanceOf(ConfigException.class);
    assertThat(configFile.getPath()).hasContent(text);
  }

  @Test
  void readsEveryKeyOfRelease010() throws IOException {
    writeConfig(
        """
        version = 1
        allow_apps = ["org.kde.kcalc"]   # as --allow-app
        deny_apps = ["thunderbird"]      # as --deny-app
        granted_apps = ["org.kde.kate"]  # written by "always" at a prompt
        allow_foreground = true
        allow_read = ["~/Documents"]     # as --allow-read
        allow_write = ["/srv/output"]    # as --allow-write
        """);

    assertThat(configFile.read())
        .isEqualTo(
            new Config(
                List.of("org.kde.kcalc"),
                List.of("thunderbird"),
                List.of("org.kde.kate"),
                true,
                List.of(homeDirectory.resolve("Documents")),
                List.of(Path.of("/srv/output"))));
  }

  @Test
  void writesSameTextAsRelease010() {
    configFile.grantApp("org.kde.kate");
    configFile.setAllowForeground(true);

    assertThat(configFile.getPath())
        .hasContent(
            """
        # Settings of sky-repl. See docs/security.md.
        version = 1
        granted_apps = ["org.kde.kate"]
        allow_foreground = true
        """);
  }

  @Test
  void rejectsNonUtf8FileAndDanglingSymlink() throws IOException {
    writeConfig("");
    assertThat(configFile.read()).isEqualTo(Config.DEFAULT);

    Files.writeString(configFile.getPath(), VALID_CONFIG, StandardCharsets.UTF_16);
    assertThatThrownBy(configFile::read).hasMessageContaining("Save it as UTF-8");

    Files.delete(configFile.getPath());
    Files.createSymbolicLink(configFile.getPath(), homeDirectory.resolve("gone.toml"));
    assertThatThrownBy(configFile::read).hasMessageContaining("cannot be read");
  }

  @Test
  void revocationInvalidatesCacheOfOtherInstance() throws IOException {
    ConfigFile otherInstance = ConfigFile.of(Map.of("HOME", homeDirectory.toString()));
    configFile.grantApp("org.kde.kcalc");
    configFile.grantApp("org.kde.kcalc");
    configFile.grantApp("odd \"name\"]\n$1\\");
    configFile.setAllowForeground(true);
    assertThat(otherInstance.read().grantedApps())
        .containsExactly("org.kde.kcalc", "odd \"name\"]\n$1\\");
    assertThat(otherInstance.read().allowForeground()).isTrue();

    assertThat(configFile.revokeApp("ORG.KDE.KCALC")).isTrue();
    assertThat(configFile.revokeApp("org.kde.kcalc")).isFalse();
    configFile.setAllowForeground(false);

    assertThat(otherInstance.read().grantedApps()).containsExactly("odd \"name\"]\n$1\\");
    assertThat(otherInstance.read().allowForeground()).isFalse();
    assertThat(configFile.getPath()).content().contains("version = 1");
    assertThat(Files.getPosixFilePermissions(configFile.getPath()))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
  }

  @Test
  void writesThroughSymlink() throws IOException {
    Path linkTarget =
        Files.writeString(homeDirectory.toRealPath().resolve("dotfile.toml"), VALID_CONFIG);
    Files.createDirectories(configFile.getPath().getParent());
    Files.createSymbolicLink(configFile.getPath(), linkTarget);

    assertThat(configFile.revokeApp("kcalc")).isTrue();

    assertThat(configFile.getPath()).isSymbolicLink();
    assertThat(linkTarget).content().contains("allow_apps = [] # for sums");
    assertThat(configFile.getProtectedPaths())
        .contains(linkTarget, configFile.getPath().getParent());
  }
}
