package dev.skyrepl.runtime.kernel;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.skyrepl.protocol.api.Method;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Deque;
import java.util.List;

/** Emits the screenshots in a {@code sky} result, and keeps their base64 out of its JSON. */
final class Screenshots {
  private static final int FILES_KEPT = 200;

  private final Path tmpDir;
  private final Deque<Path> files = new ArrayDeque<>();

  Screenshots(Path tmpDir) {
    this.tmpDir = tmpDir;
  }

  /** Removes the URLs from the result's list of screenshots, and returns them in order. */
  List<String> extract(Method method, JsonNode result, Output output) {
    if (method == Method.GET_APP_STATE && result.path("screenshot") instanceof ObjectNode shot) {
      Image image = imageOf(shot.path("url").asText());
      output.emit(image);
      shot.put("url", save(image).toUri().toString());
    }
    List<String> urls = new ArrayList<>();
    for (JsonNode shot :
        (result.has("state") ? result.path("state") : result).path("screenshots")) {
      String url = ((ObjectNode) shot).remove("url").asText();
      output.emit(imageOf(url));
      urls.add(url);
    }
    return urls;
  }

  /** The helper's own URLs are well formed, so they are split without being decoded. */
  private static Image imageOf(String url) {
    return new Image(
        url.substring("data:".length(), url.indexOf(';')), url.substring(url.indexOf(',') + 1));
  }

  private Path save(Image image) {
    try {
      if (files.size() == FILES_KEPT) {
        Files.deleteIfExists(files.removeFirst());
      }
      Path file =
          Files.createTempFile(tmpDir, "screenshot-", image.mimeType().replace("image/", "."));
      files.addLast(file);
      return Files.write(file, Base64.getDecoder().decode(image.base64()));
    } catch (IOException e) {
      throw new UncheckedIOException("cannot save the screenshot in " + tmpDir, e);
    }
  }
}
