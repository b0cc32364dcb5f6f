package dev.skyrepl.runtime.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class WindowsArgumentsTest {
  @Test
  void splitsAtSpacesOutsideQuotes() {
    assertThat(WindowsArguments.split(" run\t--allow-app *  \"two words\" \"\" a\"b c\"d "))
        .containsExactly("run", "--allow-app", "*", "two words", "", "ab cd");
  }

  @Test
  void takesBackslashesAsEscapesOnlyBeforeAQuote() {
    assertThat(WindowsArguments.split("\\\\a\\b \"C:\\a b\\\\\" say\\\"hi\\\\\\\""))
        .containsExactly("\\\\a\\b", "C:\\a b\\", "say\"hi\\\"");
  }

  @Test
  void takesTwoQuotesWithinQuotesForOne() {
    assertThat(WindowsArguments.split("\"log(\"\"a b\"\")\" next"))
        .containsExactly("log(\"a b\")", "next");
  }
}
