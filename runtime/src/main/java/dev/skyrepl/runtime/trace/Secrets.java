package dev.skyrepl.runtime.trace;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.skyrepl.protocol.Json;
import dev.skyrepl.runtime.script.Lexer;
import dev.skyrepl.runtime.script.Lexer.Kind;
import dev.skyrepl.runtime.script.Lexer.Token;
import dev.skyrepl.runtime.trace.LiteralClassifier.ClassifiedToken;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.SequencedSet;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Tracks the destination of each text of a process, and masks those that must not be stored. A text
 * is <em>withheld</em> while its destination is unknown, <em>released</em> once a call has used it
 * outside a password field, and a <em>password</em> permanently once it went into one. Thread-safe.
 */
public final class Secrets {
  /** In code it has no quotes, so a recalled line is a syntax error and cannot type the mask. */
  static final String MASK = "•••";

  /** A released text that has been evicted is masked again, which is safe. */
  private static final int MAX_RELEASED_COUNT = 10_000;

  /** Fields of a step that hold the trace format's constants, which a replay and the page parse. */
  private static final Set<String> CONSTANT_FIELDS =
      Set.of(
          "status", "method", "effect", "route", "recommended", "sent", "secrecy", "role", "url");

  /**
   * Fields of a step that hold free text, which can repeat any value. No replay depends on them.
   */
  private static final Set<String> FREE_TEXT_FIELDS =
      Set.of("output", "message", "changes", "note", "reason");

  // Guarded by this.
  private final Set<String> passwords = new HashSet<>();
  private final Set<String> withheld = new HashSet<>();
  private final SequencedSet<String> released = new LinkedHashSet<>();
  private int revision;

  /** Returns true if {@code text} was not yet known as a password. */
  synchronized boolean addPassword(String text) {
    return countChange(passwords.addAll(splitIntoFields(text)));
  }

  /** Returns true if {@code text} was not yet withheld. */
  synchronized boolean withholdText(String text) {
    List<String> parts = splitIntoFields(text);
    parts.forEach(released::remove);
    return countChange(withheld.addAll(parts));
  }

  /** Call before {@code code} runs, so that no output repeats one of its masked literals. */
  synchronized void withholdLiterals(String code) {
    LiteralClassifier.classifyTokens(code).stream()
        .filter(ClassifiedToken::mayBeTyped)
        .flatMap(literal -> getParts(literal.token()))
        .filter(Predicate.not(released::contains))
        .forEach(withheld::add);
  }

  /** Releases every value in the arguments of a call that has succeeded. */
  synchronized void releaseArguments(JsonNode args) {
    args.forEach(this::releaseArguments);
    for (String part : splitIntoFields(args.asText())) {
      withheld.remove(part);
      released.addLast(part);
      if (released.size() > MAX_RELEASED_COUNT) {
        released.removeFirst();
      }
    }
  }

  /** Returns a number that grows whenever code that was stored earlier may need more masking. */
  public synchronized int getRevision() {
    return revision;
  }

  /** Masks the comments of {@code code}, and each literal whose destination is unknown. */
  public synchronized String maskLiterals(String code) {
    StringBuilder masked = new StringBuilder();
    for (ClassifiedToken classified : LiteralClassifier.classifyTokens(code)) {
      Token token = classified.token();
      if (token.kind() == Kind.COMMENT) {
        masked.append("/* " + MASK + " */");
      } else {
        boolean isUnknown = classified.mayBeTyped() && !isReleased(token);
        masked.append(isUnknown ? MASK : token.text());
      }
    }
    return maskSecretsInCode(masked.toString());
  }

  /** Masks the literals of {@code code} that hold a password or a withheld text. */
  public synchronized String maskSecretsInCode(String code) {
    String masked =
        Lexer.tokenize(code).stream()
            .map(token -> holdsSecret(token) ? MASK : token.text())
            .collect(Collectors.joining());
    return TextMasker.maskWords(masked, passwords);
  }

  /** Returns a copy of the JSON of a step with its secrets masked. */
  synchronized JsonNode maskStep(JsonNode step) {
    return maskField("", "", step);
  }

  private JsonNode maskField(String parent, String field, JsonNode value) {
    if (value.isObject()) {
      ObjectNode copy = Json.createObject();
      value.forEachEntry((name, part) -> copy.set(name, maskField(field, name, part)));
      return copy;
    } else if (value.isArray()) {
      return Json.MAPPER
          .createArrayNode()
          .addAll(value.valueStream().map(part -> maskField(parent, field, part)).toList());
    } else if (!value.isTextual() || CONSTANT_FIELDS.contains(field)) {
      return value;
    } else if (field.equals("code")) {
      return parent.equals("error") ? value : new TextNode(maskSecretsInCode(value.asText()));
    }
    String text = TextMasker.maskWords(value.asText(), passwords);
    if (FREE_TEXT_FIELDS.contains(field)) {
      text = TextMasker.maskShortTokens(TextMasker.maskWords(text, withheld), passwords, 1);
      // Single characters are withheld all the time, as the keys of a window without a tree.
      text = TextMasker.maskShortTokens(text, withheld, 2);
    }
    return new TextNode(text);
  }

  /** A template with substitutions can have code between its parts, so it is never released. */
  private boolean isReleased(Token literal) {
    return !(literal.text().startsWith("`") && literal.text().contains("${"))
        && getParts(literal).allMatch(released::contains);
  }

  private boolean holdsSecret(Token token) {
    return token.kind() == Kind.STRING
        && getParts(token)
            .anyMatch(
                part ->
                    withheld.contains(part)
                        || passwords.contains(part)
                        || !TextMasker.maskWords(part, passwords).equals(part));
  }

  private boolean countChange(boolean hasChanged) {
    revision += hasChanged ? 1 : 0;
    return hasChanged;
  }

  private static Stream<String> getParts(Token literal) {
    return LiteralDecoder.decodeValues(literal).flatMap(value -> splitIntoFields(value).stream());
  }

  /** A Tab or a Return in typed text can move the rest of it to another field. */
  static List<String> splitIntoFields(String text) {
    return Stream.of(text.split("[\\t\\r\\n]", -1)).filter(part -> !part.isBlank()).toList();
  }
}
