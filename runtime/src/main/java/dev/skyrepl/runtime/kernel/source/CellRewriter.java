package dev.skyrepl.runtime.kernel.source;

import static dev.skyrepl.runtime.kernel.source.JavaScriptParser.HOOK_GLOBAL;
import static dev.skyrepl.runtime.kernel.source.JavaScriptParser.getPosition;

import com.oracle.js.parser.Token;
import com.oracle.js.parser.TokenType;
import com.oracle.js.parser.ir.BinaryNode;
import com.oracle.js.parser.ir.Block;
import com.oracle.js.parser.ir.BlockStatement;
import com.oracle.js.parser.ir.EmptyNode;
import com.oracle.js.parser.ir.ExportNode;
import com.oracle.js.parser.ir.Expression;
import com.oracle.js.parser.ir.ExpressionStatement;
import com.oracle.js.parser.ir.FunctionNode;
import com.oracle.js.parser.ir.IdentNode;
import com.oracle.js.parser.ir.IfNode;
import com.oracle.js.parser.ir.ImportClauseNode;
import com.oracle.js.parser.ir.ImportNode;
import com.oracle.js.parser.ir.ImportSpecifierNode;
import com.oracle.js.parser.ir.Statement;
import com.oracle.js.parser.ir.TryNode;
import com.oracle.js.parser.ir.VarNode;
import dev.skyrepl.runtime.script.Lexer;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites a cell as a module whose top-level names are properties of the global object, so that
 * they persist and can be redeclared. Declarations are replaced by assignments.
 */
public final class CellRewriter {
  private static final String RESULT_PARAMETER = "__skyCell";
  private static final Set<String> DECLARATION_KEYWORDS = Set.of("var", "let", "const");

  private final String name;
  private final String code;
  private final FunctionNode program;
  private final SourceEditor editor;
  private final CellAnalyzer analyzer;
  private final TokenList tokens;
  private final Set<String> variableNames = new LinkedHashSet<>();
  private final Set<String> lexicalNames = new LinkedHashSet<>();

  private CellRewriter(String name, String code) {
    this.name = name;
    this.code = code;
    program = JavaScriptParser.parseModule(name, code);
    editor = new SourceEditor(code);
    analyzer = new CellAnalyzer(program, editor, name);
    program.accept(analyzer);
    tokens = new TokenList(Lexer.tokenizeWithoutTrivia(code, analyzer.regExpStarts));
  }

  /** Throws {@link SyntaxException} if the code is not a valid module. */
  public static RewrittenCell rewrite(String name, String code) {
    try {
      return new CellRewriter(name, JavaScriptParser.normalizeSource(code)).rewrite();
    } catch (SyntaxException e) {
      throw e.withHint(
          "Invalid return statement", "A cell's result is the value of its last expression.");
    } catch (StackOverflowError e) {
      throw new SyntaxException("The cell is nested too deeply to parse.", false);
    }
  }

  /** Returns true if {@code code} is incomplete, so that a terminal should read another line. */
  public static boolean isIncomplete(String code) {
    try {
      JavaScriptParser.parseModule("cell", JavaScriptParser.normalizeSource(code));
      return false;
    } catch (SyntaxException e) {
      // The parser does not report an unterminated template or comment as incomplete.
      return e.isIncomplete() || isValidPrefix(code + "\n`") || isValidPrefix(code + "\n*/");
    }
  }

  private static boolean isValidPrefix(String code) {
    try {
      JavaScriptParser.parseModule("cell", JavaScriptParser.normalizeSource(code));
      return true;
    } catch (SyntaxException e) {
      return e.isIncomplete();
    }
  }

  private RewrittenCell rewrite() {
    variableNames.addAll(analyzer.undeclaredNames);
    // A catch block inside a loop could otherwise suppress every interrupt.
    for (Block body : analyzer.catchBodies) {
      editor.insert(getPosition(body) + 1, HOOK_GLOBAL + ".throwIfStopped();");
    }
    Set<Integer> visitedPositions = new HashSet<>();
    for (VarNode declaration : analyzer.declarations) {
      if (!declaration.isHoistableDeclaration()) {
        (declaration.isBlockScoped() ? lexicalNames : variableNames)
            .add(declaration.getName().getName());
        if (declaration.isClassDeclaration()) {
          assignClass(declaration);
        } else if (visitedPositions.add(getPosition(declaration))) {
          assignVariable(declaration);
        }
      }
    }
    program.getModule().getExports().forEach(this::removeExport);
    captureValue(program.getBody());
    for (IdentNode target : analyzer.constantTargets) {
      editor.insert(getPosition(target), HOOK_GLOBAL + ".constantGuard.");
    }
    List<RewrittenCell.Import> imports =
        program.getModule().getImports().stream().map(this::hoistImport).toList();
    String functions = hoistFunctions();
    String body =
        "'use strict';(async function(" + RESULT_PARAMETER + "){" + editor.applyEdits() + ";\n})";
    return new RewrittenCell(body, functions, variableNames, lexicalNames, imports);
  }

  /** {@code const a = 1, {b} = c} becomes {@code 0, a = 1, {b} = c}, which needs no brackets. */
  private void assignVariable(VarNode declaration) {
    int firstIndex = tokens.findIndex(declaration);
    boolean isFirstDeclarator = DECLARATION_KEYWORDS.contains(tokens.getText(firstIndex - 1));
    boolean inLoopHead = isFirstDeclarator && tokens.hasText(firstIndex - 2, "(");
    if (isFirstDeclarator) {
      editor.replace(
          tokens.getStart(firstIndex - 1), tokens.getEnd(firstIndex - 1), inLoopHead ? " " : "0,");
    }
    if (!declaration.isDestructuring() && !declaration.hasInit() && !inLoopHead) {
      boolean isDelimited =
          tokens.hasText(firstIndex + 1, ",") || tokens.hasText(firstIndex + 1, ";");
      editor.insert(
          tokens.getEnd(firstIndex),
          (declaration.isLet() ? "=void 0" : "") + (isDelimited ? "" : ";"));
    }
  }

  private void assignClass(VarNode declaration) {
    int nameIndex = tokens.findIndex(declaration.getName());
    editor.insert(tokens.getStart(nameIndex - 1), tokens.getText(nameIndex) + "=");
    editor.insert(declaration.getInit().getFinish(), ";");
  }

  /** Moves the top-level functions into a separate script, where they become globals. */
  private String hoistFunctions() {
    StringBuilder script = new StringBuilder();
    Map<Integer, Integer> ranges = new TreeMap<>();
    for (VarNode declaration : analyzer.declarations) {
      if (declaration.isHoistableDeclaration()
          && declaration.getInit() instanceof FunctionNode function) {
        int modifierCount = (function.isGenerator() ? 1 : 0) + (function.isAsync() ? 1 : 0);
        int firstIndex = tokens.findIndex(declaration.getName()) - 1 - modifierCount;
        ranges.put(tokens.getStart(firstIndex), Token.descPosition(function.getLastToken()) + 1);
      }
    }
    int previousEnd = 0;
    for (Map.Entry<Integer, Integer> range : ranges.entrySet()) {
      script.append(editor.getLineBreaks(previousEnd, range.getKey()));
      script.append(editor.extractRange(range.getKey(), range.getValue()));
      previousEnd = range.getValue();
    }
    return script.isEmpty() ? "" : "'use strict';" + script;
  }

  private RewrittenCell.Import hoistImport(ImportNode node) {
    int lastIndex = tokens.findIndex(node.getModuleSpecifier());
    if (tokens.hasText(lastIndex + 1, "with")) {
      while (!tokens.hasText(lastIndex, "}")) {
        lastIndex++;
      }
    }
    editor.replace(getPosition(node), tokens.getEnd(lastIndex), ";");
    Map<String, String> names = new LinkedHashMap<>();
    ImportClauseNode clause = node.getImportClause();
    if (clause != null && clause.getDefaultBinding() != null) {
      names.put(clause.getDefaultBinding().getName(), "default");
    }
    if (clause != null && clause.getNameSpaceImport() != null) {
      names.put(clause.getNameSpaceImport().getBindingIdentifier().getName(), "*");
    }
    if (clause != null && clause.getNamedImports() != null) {
      for (ImportSpecifierNode specifier : clause.getNamedImports().getImportSpecifiers()) {
        String localName = specifier.getBindingIdentifier().getName();
        var exportedName = specifier.getIdentifier();
        names.put(localName, exportedName == null ? localName : exportedName.getPropertyName());
      }
    }
    int line = editor.getLineBreaks(0, getPosition(node)).length() + 1;
    return new RewrittenCell.Import(node.getModuleSpecifier().getValue().toString(), line, names);
  }

  /** Removes the {@code export} keyword of a declaration, so that a module runs as a script. */
  private void removeExport(ExportNode node) {
    int keywordIndex = tokens.findIndex(node);
    if (node.isDefault()
        || tokens.hasText(keywordIndex + 1, "{")
        || tokens.hasText(keywordIndex + 1, "*")) {
      String message = "A cell cannot export. Its top-level names persist automatically.";
      throw SyntaxException.createAtPosition(
          message, name, code, tokens.getStart(keywordIndex), false);
    }
    editor.replace(tokens.getStart(keywordIndex), tokens.getEnd(keywordIndex), ";");
  }

  private void captureValue(@Nullable Block block) {
    List<Statement> statements = block == null ? List.of() : block.getStatements();
    Statement lastStatement =
        statements.stream()
            .filter(CellRewriter::isSourceStatement)
            .reduce((previous, next) -> next)
            .orElse(null);
    switch (lastStatement) {
      case ExpressionStatement statement ->
          captureValue(statement.getExpression(), tokens.findIndex(statement));
      case BlockStatement statement -> captureValue(statement.getBlock());
      case IfNode ifNode -> {
        captureValue(ifNode.getPass());
        captureValue(ifNode.getFail());
      }
      case TryNode tryNode -> {
        captureValue(tryNode.getBody());
        tryNode.getCatches().forEach(clause -> captureValue(clause.getBody()));
      }
      case null, default -> {}
    }
  }

  /** Returns false for an empty statement, and the parser's yield after hoisted functions. */
  private static boolean isSourceStatement(Statement statement) {
    return statement instanceof ExpressionStatement expressionStatement
        ? !expressionStatement.getExpression().isTokenType(TokenType.YIELD)
        : !(statement instanceof EmptyNode);
  }

  private void captureValue(Expression expression, int firstIndex) {
    if (expression instanceof BinaryNode sequence && sequence.isTokenType(TokenType.COMMARIGHT)) {
      captureValue(sequence.getRhs(), tokens.findIndex(sequence) + 1);
    } else if (!(expression instanceof BinaryNode && expression.isAssignment())) {
      editor.insert(tokens.getStart(firstIndex), " " + RESULT_PARAMETER + ".value=");
    }
  }
}
