package dev.skyrepl.acceptance.harness;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.StringJoiner;

/** A tool's result. */
public record Result(String text, List<Image> images, boolean isError, JsonNode raw) {
  public record Image(String mimeType, String base64) {
    public byte[] bytes() {
      return Base64.getDecoder().decode(base64);
    }
  }

  public static Result of(JsonNode result) {
    StringJoiner text = new StringJoiner("\n");
    List<Image> images = new ArrayList<>();
    for (JsonNode part : result.path("content")) {
      if (part.path("type").asText().equals("image")) {
        images.add(new Image(part.path("mimeType").asText(), part.path("data").asText()));
      } else {
        text.add(part.path("text").asText());
      }
    }
    return new Result(text.toString(), images, result.path("isError").asBoolean(), result);
  }

  /** The text, after checking that it is not an error's. */
  public String ok() {
    assertThat(isError).as("isError, with the text: %s", text).isFalse();
    return text;
  }

  @Override
  public String toString() {
    return (isError ? "error: " : "") + text + " (" + images.size() + " images)";
  }
}
