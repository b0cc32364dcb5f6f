package dev.skyrepl.runtime.kernel.source;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.oracle.js.parser.ErrorManager;
import com.oracle.js.parser.Parser;
import com.oracle.js.parser.ParserException;
import com.oracle.js.parser.ScriptEnvironment;
import com.oracle.js.parser.Source;
import com.oracle.js.parser.Token;
import com.oracle.js.parser.ir.FunctionNode;
import com.oracle.js.parser.ir.Node;
import com.oracle.truffle.js.runtime.JSConfig;
import java.util.function.Function;

/** The engine's parser. Its classes are internal, so this package depends on the pinned version. */
public final class Syntax {
  /** The global through which rewritten code reaches sky-js. */
  public static final String HOOK = "__skyRepl";

  private static final ScriptEnvironment ENVIRONMENT =
      ScriptEnvironment.builder()
          .ecmaScriptVersion(JSConfig.LatestECMAScriptVersion)
          .allowBigInt(true)
          .annexB(true)
          .classFields(true)
          .emptyStatements(true)
          .importAttributes(true)
          .privateFieldsIn(true)
          .topLevelAwait(true)
          .build();

  private Syntax() {}

  /** Code as the parser wants it: no byte-order mark, no shebang, and LF for CRLF. */
  public static String clean(String code) {
    String text = (code.startsWith("\uFEFF") ? code.substring(1) : code).replace("\r\n", "\n");
    return text.startsWith("#!") ? "//" + text.substring(2) : text;
  }

  static FunctionNode parseModule(String name, String code) {
    return parse(name, code, parser -> parser.parseModule(name));
  }

  static FunctionNode parseScript(String name, String code) {
    return parse(name, code, Parser::parse);
  }

  /** A position within a node's own token, which for an operation is the operator. */
  static int position(Node node) {
    return Token.descPosition(node.getToken());
  }

  /** As a string literal. */
  public static String quote(String text) {
    return '"' + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + '"';
  }

  private static FunctionNode parse(String name, String code, Function<Parser, FunctionNode> goal) {
    try {
      return goal.apply(
          new Parser(
              ENVIRONMENT, Source.sourceFor(name, code), new ErrorManager.ThrowErrorManager()));
    } catch (ParserException e) {
      throw SyntaxException.at(
          e.getRawMessage(), name, code, e.getPosition(), e.isIncompleteSource());
    } catch (StackOverflowError e) {
      throw new SyntaxException("The code in " + name + " is nested too deeply to parse.", false);
    }
  }
}
