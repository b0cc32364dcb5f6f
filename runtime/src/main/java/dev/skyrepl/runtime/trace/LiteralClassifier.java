package dev.skyrepl.runtime.trace;

import dev.skyrepl.runtime.script.Lexer;
import dev.skyrepl.runtime.script.Lexer.Kind;
import dev.skyrepl.runtime.script.Lexer.Token;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Identifies the literals of a cell that this or a later cell could type into an app: every literal
 * whose syntactic context does not imply another use. The code may be invalid.
 */
final class LiteralClassifier {
  /** A token, and whether it is a literal with an unknown destination. */
  record ClassifiedToken(Token token, boolean mayBeTyped) {}

  /** The option keys of {@code sky} methods that select a target or a mode. */
  private static final Set<String> TARGET_OPTION_KEYS =
      Set.of(
          """
          role name state app title action direction cell range path query modifiers mouse_button
          delivery_mode selection_type timeout_ms element_index id limit offset x y width height
          from_x from_y to_x to_y scrollX scrollY"""
              .split("\\s"));

  /** Matches code that ends in the name of a function that never types its arguments. */
  private static final Pattern NON_TYPING_CALLEE =
      Pattern.compile(
          ".*(\\bconsole\\.\\w+|\\bnodeRepl\\.write|Error|\\b(import|require|readFile(Sync)?)"
              + "|\\.(documentation|includes|startsWith|endsWith|indexOf|split|slice|toString))");

  private static final Pattern TIMER_CALLEE =
      Pattern.compile(".*\\b(setTimeout|setInterval|sleep)");
  private static final Pattern SEPARATOR_STRING = Pattern.compile("([\"'`])(\\\\[nt]|[ ,])*+\\1");
  private static final Pattern QUOTE = Pattern.compile("[\"'`]");
  private static final Set<String> ARITHMETIC_OPERATORS = Set.of("*", "/", "%", "-", "<", ">");

  /** The length of the shortest numeric secret, a payment card's security code. */
  private static final int MIN_SECRET_DIGITS = 3;

  /** The use of the literals directly inside the innermost open bracket. */
  private enum Scope {
    UNKNOWN,
    NON_TYPING,
    TIMER
  }

  private final List<Token> tokens;
  private final Deque<Scope> scopes = new ArrayDeque<>();

  /** The index in {@link #tokens} of the token that is being classified. */
  private int index;

  private LiteralClassifier(List<Token> significantTokens) {
    this.tokens = significantTokens;
  }

  /** Classifies each token. The concatenated token texts equal {@code code}. */
  static List<ClassifiedToken> classifyTokens(String code) {
    List<Token> allTokens = Lexer.tokenize(code);
    LiteralClassifier classifier =
        new LiteralClassifier(allTokens.stream().filter(token -> !token.isTrivia()).toList());
    List<ClassifiedToken> classifiedTokens = new ArrayList<>();
    for (Token token : allTokens) {
      classifiedTokens.add(
          new ClassifiedToken(token, !token.isTrivia() && classifier.classifyNextToken()));
    }
    return classifiedTokens;
  }

  private boolean classifyNextToken() {
    Token token = tokens.get(index);
    boolean mayBeTyped =
        switch (token.kind()) {
          case STRING -> !isSafeString(token.text());
          case NUMBER -> !isSafeNumber(token.text());
          // The lexer can mistake code that follows a division for a regular expression.
          case REGEXP -> QUOTE.matcher(token.text()).find();
          default -> false;
        };
    if (token.kind() == Kind.PUNCTUATOR) {
      updateScopes(token.text());
    }
    index++;
    return mayBeTyped;
  }

  private void updateScopes(String punctuator) {
    switch (punctuator) {
      case "(" -> {
        String callee = getText(-3) + (getText(-2).equals(".") ? "." : " ") + getText(-1);
        scopes.push(
            NON_TYPING_CALLEE.matcher(callee).matches()
                ? Scope.NON_TYPING
                : TIMER_CALLEE.matcher(callee).matches() ? Scope.TIMER : Scope.UNKNOWN);
      }
      case "[" ->
          scopes.push(TARGET_OPTION_KEYS.contains(getKey()) ? Scope.NON_TYPING : Scope.UNKNOWN);
      case "{" -> scopes.push(Scope.UNKNOWN);
      case ")", "]", "}" -> scopes.poll();
      default -> {}
    }
  }

  private boolean isSafeString(String text) {
    String content = text.substring(1, Math.max(1, text.length() - 1));
    if (text.startsWith("`") && QUOTE.matcher(content).find()) {
      // A substitution in the template contains nested literals.
      return false;
    }
    return isInNonTypingContext()
        || SEPARATOR_STRING.matcher(text).matches()
        || Set.of("from", "import", "throw").contains(getText(-1))
        || (isPropertyStart(-1) && getText(1).equals(":"))
        || (getKey().equals("key") && PendingSecretText.isCommandKey(content));
  }

  private boolean isSafeNumber(String text) {
    return text.length() < MIN_SECRET_DIGITS
        || isInNonTypingContext()
        || scopes.peek() == Scope.TIMER
        || ARITHMETIC_OPERATORS.contains(getText(1))
        || (ARITHMETIC_OPERATORS.contains(getText(-1)) && !getText(-2).equals("="));
  }

  private boolean isInNonTypingContext() {
    boolean isCompared =
        getText(-1).equals("=") && Set.of("=", "!", "<", ">").contains(getText(-2));
    return isCompared
        || TARGET_OPTION_KEYS.contains(getKey())
        || (scopes.peek() == Scope.NON_TYPING && Set.of("(", "[", ",", "+").contains(getText(-1)));
  }

  /** Returns the key of the property whose value starts at the current token, or "". */
  private String getKey() {
    return getText(-1).equals(":") && isPropertyStart(-3)
        ? QUOTE.matcher(getText(-2)).replaceAll("")
        : "";
  }

  private boolean isPropertyStart(int offset) {
    return getText(offset).equals("{") || getText(offset).equals(",");
  }

  /** Returns the text of the token at {@code offset} from the current one, or "". */
  private String getText(int offset) {
    int tokenIndex = index + offset;
    return tokenIndex < 0 || tokenIndex >= tokens.size() ? "" : tokens.get(tokenIndex).text();
  }
}
