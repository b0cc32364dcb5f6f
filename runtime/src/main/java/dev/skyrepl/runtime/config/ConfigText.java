package dev.skyrepl.runtime.config;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.toml.TomlMapper;
import dev.skyrepl.protocol.Json;
import dev.skyrepl.protocol.Spelling;
import java.io.File;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The text of a config file. It is edited in place, so that the person's comments stay. */
record ConfigText(Path file, String text) {
  static final String ALLOW_APPS = "allow_apps";
  static final String GRANTED_APPS = "granted_apps";
  static final String ALLOW_FOREGROUND = "allow_foreground";

  private static final String VERSION = "version";
  private static final String DENY_APPS = "deny_apps";
  private static final String ALLOW_READ = "allow_read";
  private static final String ALLOW_WRITE = "allow_write";
  private static final List<String> KEYS =
      List.of(
          VERSION, ALLOW_APPS, DENY_APPS, GRANTED_APPS, ALLOW_FOREGROUND, ALLOW_READ, ALLOW_WRITE);
  private static final int KNOWN_VERSION = 1;

  /** A boolean, or an array whose strings and comments may hold brackets. */
  private static final String VALUE =
      "(?:true|false|\\[(?:\"(?:\\\\.|[^\"\\\\])*+\"|'[^']*+'|#.*+|[^]\"'#])*+])";

  static ConfigText fresh(Path file) {
    return new ConfigText(
        file, "# Settings of sky-repl. See docs/security.md.\nversion = " + KNOWN_VERSION + "\n");
  }

  /**
   * Checks every setting: a misspelt deny list that was passed over would open things up.
   *
   * @param home what {@code ~} stands for
   */
  Config parse(Path home) {
    JsonNode settings = tree();
    JsonNode version = settings.path(VERSION);
    if (!version.isMissingNode() && !(version.isInt() && version.asInt() == KNOWN_VERSION)) {
      throw broken(
          VERSION, "version is %s, and this sky-repl knows %d".formatted(version, KNOWN_VERSION));
    }
    for (Map.Entry<String, JsonNode> setting : settings.properties()) {
      String key = setting.getKey();
      if (!KEYS.contains(key)) {
        String cure =
            Spelling.nearMiss(key, KEYS)
                .map(near -> "write " + near)
                .orElse("there are " + String.join(", ", KEYS));
        throw broken(key, "%s is not a setting; %s".formatted(key, cure));
      }
    }
    JsonNode foreground = settings.path(ALLOW_FOREGROUND);
    if (!foreground.isMissingNode() && !foreground.isBoolean()) {
      throw broken(ALLOW_FOREGROUND, ALLOW_FOREGROUND + " must be true or false, without quotes");
    }
    return new Config(
        strings(settings, ALLOW_APPS),
        strings(settings, DENY_APPS),
        strings(settings, GRANTED_APPS),
        foreground.asBoolean(),
        folders(settings, ALLOW_READ, home),
        folders(settings, ALLOW_WRITE, home));
  }

  /** The same text with one setting changed. The value is a boolean or a list of strings. */
  ConfigText with(String key, Object value) {
    // For these types JSON is also TOML.
    JsonNode wanted = Json.tree(value);
    Matcher setting =
        Pattern.compile(startOf(key) + "[ \\t]*=[ \\t]*(" + VALUE + ")").matcher(text);
    String newline = text.contains("\r\n") ? "\r\n" : "\n";
    ConfigText edited =
        new ConfigText(
            file,
            setting.find()
                ? text.substring(0, setting.start(1)) + wanted + text.substring(setting.end(1))
                : text + (text.endsWith("\n") ? "" : newline) + key + " = " + wanted + newline);
    if (!edited.tree().equals(((ObjectNode) tree()).set(key, wanted))) {
      throw broken(key, key + " is written in a form that cannot be edited; put it on one line");
    }
    return edited;
  }

  private JsonNode tree() {
    try {
      return new TomlMapper().readTree(text);
    } catch (JsonProcessingException e) {
      JsonLocation place = e.getLocation();
      throw broken(place == null ? 1 : place.getLineNr(), "not TOML: " + e.getOriginalMessage());
    }
  }

  private List<String> strings(JsonNode settings, String key) {
    JsonNode list = settings.path(key);
    if (!list.isMissingNode()
        && !(list.isArray()
            && list.valueStream().allMatch(item -> item.isTextual() && !item.asText().isBlank()))) {
      throw broken(key, key + " must be a list of names in quotes, such as [\"one\", \"two\"]");
    }
    return list.valueStream().map(item -> item.asText().strip()).toList();
  }

  private List<Path> folders(JsonNode settings, String key, Path home) {
    List<Path> folders = new ArrayList<>();
    for (String name : strings(settings, key)) {
      Path folder;
      try {
        boolean underHome =
            name.equals("~") || name.startsWith("~/") || name.startsWith("~" + File.separator);
        folder = underHome ? Path.of(home.toString(), name.substring(1)) : Path.of(name);
      } catch (InvalidPathException e) {
        throw broken(key, "%s has %s, which is not a path".formatted(key, Json.tree(name)));
      }
      if (!folder.isAbsolute()) {
        throw broken(key, "%s has \"%s\", which must begin with / or ~/".formatted(key, name));
      }
      folders.add(folder);
    }
    return List.copyOf(folders);
  }

  private static String startOf(String key) {
    return "(?m)^[ \\t\\[]*[\"']?" + Pattern.quote(key) + "(?![\\w-])[\"']?";
  }

  private ConfigException broken(String key, String cause) {
    Matcher setting = Pattern.compile(startOf(key)).matcher(text);
    return broken(setting.find() ? text.substring(0, setting.end()).lines().count() : 1, cause);
  }

  private ConfigException broken(long line, String cause) {
    return new ConfigException("%s, line %d: %s.".formatted(file, line, cause));
  }
}
