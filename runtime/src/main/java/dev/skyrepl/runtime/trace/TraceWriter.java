package dev.skyrepl.runtime.trace;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.skyrepl.hooks.OwnerOnlyPermissions;
import dev.skyrepl.protocol.Json;
import dev.skyrepl.protocol.pipe.InspectionProtocol.ImageLayer;
import dev.skyrepl.runtime.kernel.Image;
import java.io.BufferedReader;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;

/**
 * Writes one trace. Appends are unbuffered, so a crash loses at most the last line. Files are
 * created as temporary files, which have owner-only permissions.
 */
public final class TraceWriter {
  private final Path directory;
  private final AtomicBoolean warningPrinted = new AtomicBoolean();

  private interface WriteOperation {
    void run() throws IOException;
  }

  private TraceWriter(Path directory) {
    this.directory = directory;
  }

  /** Creates the next numbered run in {@code parentDirectory}, which other servers may share. */
  public static TraceWriter start(Path parentDirectory, String productVersion) throws IOException {
    if (Files.exists(parentDirectory) && !Files.isDirectory(parentDirectory)) {
      throw new IOException(parentDirectory + " is a file, but --trace requires a directory.");
    }
    Path rootDirectory = Files.createDirectories(parentDirectory).toRealPath();
    Path tempDirectory = Files.createTempDirectory(rootDirectory, ".run-");
    OwnerOnlyPermissions.restrictToOwner(tempDirectory);
    ObjectNode header = Json.createObject().put("format", Trace.FORMAT);
    header.put("version", Trace.VERSION).put("product", productVersion);
    writeAtomically(tempDirectory.resolve(Trace.STEPS_FILE_NAME), (header + "\n").getBytes(UTF_8));
    for (int runNumber = Trace.findLastRunNumber(rootDirectory) + 1; ; runNumber++) {
      Path directory = rootDirectory.resolve(Trace.RUN_DIRECTORY_PREFIX + runNumber);
      try {
        return new TraceWriter(Files.move(tempDirectory, directory));
      } catch (FileSystemException e) {
        if (!Files.exists(directory)) {
          throw e;
        }
      }
    }
  }

  public Path getDirectory() {
    return directory;
  }

  /** Appends {@code step}. The journal's lock serializes this and {@link #rewriteSteps}. */
  void appendStep(JsonNode step) {
    // Unlike a channel, this stream is not closed by an interrupt.
    tryWrite(
        () -> {
          try (OutputStream output = new FileOutputStream(getStepsFile().toFile(), true)) {
            output.write((step + "\n").getBytes(UTF_8));
          }
        });
  }

  /** Atomically replaces every step with the result of {@code transform}. */
  void rewriteSteps(UnaryOperator<JsonNode> transform) {
    tryWrite(
        () -> {
          Path tempFile = Files.createTempFile(directory, ".", ".new");
          try (BufferedReader reader = Files.newBufferedReader(getStepsFile());
              Writer output = Files.newBufferedWriter(tempFile)) {
            output.write(reader.readLine() + "\n");
            for (String line = reader.readLine(); line != null; line = reader.readLine()) {
              output.write(transform.apply(Json.MAPPER.readTree(line)) + "\n");
            }
          }
          Files.move(tempFile, getStepsFile(), StandardCopyOption.ATOMIC_MOVE);
        });
  }

  /** Saves each layer under a content-derived file name, which deduplicates identical images. */
  List<ImageLayer> storeLayers(List<ImageLayer> layers) {
    List<ImageLayer> storedLayers = new ArrayList<>();
    for (ImageLayer layer : layers) {
      Image image = Image.ofHelperUrl(layer.url());
      byte[] bytes = image.toBytes();
      String fileName = UUID.nameUUIDFromBytes(bytes) + image.getFileExtension();
      tryWrite(
          () -> {
            writeAtomically(directory.resolve(fileName), bytes);
            storedLayers.add(new ImageLayer(fileName, layer.bounds()));
          });
    }
    return storedLayers;
  }

  private Path getStepsFile() {
    return directory.resolve(Trace.STEPS_FILE_NAME);
  }

  private static void writeAtomically(Path file, byte[] bytes) throws IOException {
    Path tempFile = Files.createTempFile(file.getParent(), ".", ".new");
    Files.move(Files.write(tempFile, bytes), file, StandardCopyOption.ATOMIC_MOVE);
  }

  private void tryWrite(WriteOperation operation) {
    try {
      operation.run();
    } catch (IOException e) {
      if (!warningPrinted.getAndSet(true)) {
        System.err.println("sky-repl: the trace in " + directory + " will be incomplete: " + e);
      }
    }
  }
}
