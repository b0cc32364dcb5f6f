package dev.skyrepl.runtime.config;

/** Thrown for an invalid or inaccessible config file. The message has the path, line and cause. */
public final class ConfigException extends RuntimeException {
  private static final long serialVersionUID = 1;

  ConfigException(String message) {
    super(message);
  }
}
