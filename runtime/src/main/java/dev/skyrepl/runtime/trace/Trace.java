package dev.skyrepl.runtime.trace;

import static com.fasterxml.jackson.databind.DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import dev.skyrepl.protocol.Json;
import dev.skyrepl.protocol.Utf8Reader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A trace loaded from disk.
 *
 * @param steps the last recorded version of each step, in start order
 */
public record Trace(Path directory, List<Step> steps) {
  static final String FORMAT = "sky-repl trace";
  static final int VERSION = 1;
  static final String STEPS_FILE_NAME = "trace.jsonl";
  static final String RUN_DIRECTORY_PREFIX = "run-";

  private static final Pattern RUN_DIRECTORY_PATTERN =
      Pattern.compile(RUN_DIRECTORY_PREFIX + "\\d{1,9}");
  private static final Pattern IMAGE_NAME_PATTERN = Pattern.compile("[0-9a-f-]+\\.(png|jpeg)");

  /** Reads {@code inputDirectory}: a run directory, or the latest run of a {@code --trace} root. */
  public static Trace read(Path inputDirectory) throws IOException {
    if (!Files.isDirectory(inputDirectory)) {
      throw new IOException(
          inputDirectory + " is not a directory. Specify the directory that --trace wrote to.");
    }
    Path directory =
        Files.exists(inputDirectory.resolve(STEPS_FILE_NAME))
            ? inputDirectory
            : inputDirectory.resolve(RUN_DIRECTORY_PREFIX + findLastRunNumber(inputDirectory));
    Path file = directory.resolve(STEPS_FILE_NAME);
    if (!Files.exists(file)) {
      throw new IOException(inputDirectory + " contains no trace. Record one with --trace.");
    }
    // A crash can truncate the last line at any byte, even within a multi-byte UTF-8 sequence.
    byte[] bytes = Files.readAllBytes(file);
    int byteCount = bytes.length;
    while (byteCount > 0 && bytes[byteCount - 1] < 0) {
      byteCount--;
    }
    String text = Utf8Reader.decodeBytes(Arrays.copyOf(bytes, byteCount), file.toString());
    List<String> lines = List.of(text.split("\n", -1));
    checkHeader(file, lines.getFirst());
    ObjectReader reader = Json.MAPPER.readerFor(Step.class).without(FAIL_ON_UNKNOWN_PROPERTIES);
    Map<Integer, Step> steps = new TreeMap<>();
    for (int i = 1; i < lines.size() - 1; i++) {
      try {
        Step step = reader.readValue(lines.get(i));
        steps.put(step.id(), step);
      } catch (JsonProcessingException e) {
        throw new IOException("Line %d of %s is corrupt.".formatted(i + 1, file), e);
      }
    }
    return new Trace(directory, List.copyOf(steps.values()));
  }

  /** Returns the image file {@code name} in {@code directory} as a {@code data:} URL. */
  public static String readImageDataUrl(Path directory, String name) throws IOException {
    Matcher nameMatcher = IMAGE_NAME_PATTERN.matcher(name);
    if (!nameMatcher.matches()
        || !Files.isRegularFile(directory.resolve(name), LinkOption.NOFOLLOW_LINKS)) {
      throw new IOException("The trace has no image with that name.");
    }
    String base64 = Base64.getEncoder().encodeToString(Files.readAllBytes(directory.resolve(name)));
    return "data:image/" + nameMatcher.group(1) + ";base64," + base64;
  }

  /** Returns the highest run number in {@code parentDirectory}, or 0 if it has no runs. */
  static int findLastRunNumber(Path parentDirectory) throws IOException {
    try (Stream<Path> children = Files.list(parentDirectory)) {
      return children
          .map(child -> String.valueOf(child.getFileName()))
          .filter(RUN_DIRECTORY_PATTERN.asMatchPredicate())
          .mapToInt(name -> Integer.parseInt(name.substring(RUN_DIRECTORY_PREFIX.length())))
          .max()
          .orElse(0);
    }
  }

  private static void checkHeader(Path file, String line) throws IOException {
    JsonNode header;
    try {
      header = Json.MAPPER.readTree(line);
    } catch (JsonProcessingException e) {
      header = Json.createObject();
    }
    if (!header.path("format").asText().equals(FORMAT)) {
      throw new IOException(file + " is not a trace of sky-repl.");
    }
    if (header.path("version").asInt() != VERSION) {
      throw new IOException(
          "%s has version %d of the format, and this sky-repl reads version %d."
              .formatted(file, header.path("version").asInt(), VERSION));
    }
  }
}
