package dev.skyrepl.runtime.kernel.guide;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.skyrepl.protocol.api.Field;
import dev.skyrepl.protocol.api.Method;
import dev.skyrepl.runtime.kernel.TestKernel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ReferenceTest {
  @Test
  void typeDeclarationsAreUpToDate() throws IOException {
    assertFileUpToDate("sky-js/sky.d.ts", DeclarationGenerator.generateFile());
  }

  @Test
  void apiPageIsUpToDate() throws IOException {
    assertFileUpToDate("docs/api.md", ApiPageGenerator.generatePage());
  }

  @ParameterizedTest
  @EnumSource
  void methodHelpListsAllParameters(Method method) {
    assertThat(Guide.getDocumentation(method.getWireName()))
        .startsWith(method.getDescription())
        .contains(
            Field.getFlattenedFields(method.getParamsType()).stream()
                .map(field -> "  " + field.name())
                .toList());
  }

  @Test
  void toolDescriptionIsWithinSizeLimitAndIncludedInSkill() {
    assertThat(Guide.getToolDescription()).hasSizeBetween(1000, 2048);
    assertThat(Guide.getSkillMarkdown())
        .startsWith("---\nname: sky-repl\n")
        .contains(Guide.getToolDescription(), Guide.getDocumentation("safety"));
  }

  private static void assertFileUpToDate(String path, String expectedText) throws IOException {
    Path file = TestKernel.REPOSITORY_ROOT.resolve(path);
    if (Boolean.getBoolean("generate")) {
      Files.createDirectories(file.getParent());
      Files.writeString(file, expectedText);
    }
    assertThat(file)
        .as("%s is out of date: run scripts/generate", path)
        .usingCharset(UTF_8)
        .hasContent(expectedText);
  }
}
