package dev.skyrepl.runtime.trace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skyrepl.protocol.Json;
import dev.skyrepl.protocol.api.Method;
import dev.skyrepl.runtime.script.Lexer;
import java.util.stream.Collectors;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SecretsTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "login('s3cret')",
        "type({ text: \"it's \\\"s3cret\" })",
        "const a = `x${f(`s3cret`)}y`",
        "text.split(/'/); f('s3cret')",
        "go() // the password is s3cret",
        "f(1 / 2, 's3cret', 3 / 4)",
        "f('s3cret",
        "set({ value: 493817 })"
      })
  void aRunningCellShowsNoLiteralThatCouldBeTyped(String code) {
    assertThat(Secrets.withoutLiterals(code)).doesNotContain("s3cret", "493817");
  }

  @Test
  void aRunningCellStillSaysWhereItActs() {
    String code = "sky.click({ app: 'kate', element: { name: /Save/ }, timeout_ms: 9000 })";
    assertThat(Secrets.withoutLiterals(code)).isEqualTo(code);
  }

  @Test
  void aKnownSecretGoesHoweverItIsQuotedOrSplitAmongFields() {
    Secrets secrets = new Secrets();
    secrets.learn("ada\tit's a secret\n");

    assertThat(secrets.outOfCode("f('it\\'s a secret', \"ada\", 'adamant')"))
        .isEqualTo("f(\"•••\", \"•••\", 'adamant')");
    assertThat(secrets.outOfText("said [it's a secret] twice")).isEqualTo("said ••• twice");
  }

  @ParameterizedTest
  @CsvSource({
    "a, true",
    "shift+a, true",
    "exclam, true",
    "KP_4, true",
    "ctrl+alt+q, true",
    "ctrl+s, false",
    "Control_L+Shift_L+S, false",
    "alt+f, false",
    "Return, false",
    "shift+Tab, false"
  })
  void aKeyCountsAsTextUnlessItCannotBeACharacter(String key, boolean isText) {
    assertThat(Typed.by(Method.PRESS_KEY, Json.object().put("key", key)).isPresent())
        .isEqualTo(isText);
  }

  @Property(tries = 300)
  void theLexerLosesNothingOfAnyText(@ForAll("codeLike") String code) {
    assertThat(Lexer.split(code).stream().map(Lexer.Token::text).collect(Collectors.joining()))
        .isEqualTo(code);
  }

  @Provide
  Arbitrary<String> codeLike() {
    return Arbitraries.strings().withChars("a1 \n'\"`${}/*\\[]é\ud83d").ofMaxLength(30);
  }

  @Test
  void aLongLiteralOverflowsNoStack() {
    assertThat(Secrets.withoutLiterals("'" + "a\\n".repeat(300_000) + "'")).isEqualTo("\"•••\"");
  }
}
