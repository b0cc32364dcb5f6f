package dev.skyrepl.runtime.kernel.source;

import com.oracle.js.parser.Token;
import com.oracle.js.parser.ir.ExportNode;
import com.oracle.js.parser.ir.FunctionNode;
import com.oracle.js.parser.ir.ImportNode;
import com.oracle.js.parser.ir.LiteralNode;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Routes a module's imports through the kernel's resolver, as the engine's lacks Node's rules. */
public final class ModuleRewriter {
  private static final Pattern DYNAMIC_IMPORT = Pattern.compile("\\bimport\\s*\\(");
  private static final Pattern MODULE_KEYWORD = Pattern.compile("\\b(?:import|export|await)\\b");

  /** Resolves a specifier to the module's name in the engine. */
  public interface Linker {
    String link(String specifier, boolean asJson);
  }

  private ModuleRewriter() {}

  /** Returns true if {@code code} is not valid CommonJS. Used when the package declares no type. */
  public static boolean needsModuleSyntax(String code) {
    try {
      if (MODULE_KEYWORD.matcher(code).find()) {
        JavaScriptParser.parseScript("module", wrapInFunction(code));
      }
      return false;
    } catch (SyntaxException e) {
      return true;
    }
  }

  /** Rewrites an ES module. {@code inPackage} imports the process shim that packages expect. */
  public static String rewriteModule(String file, String code, boolean inPackage, Linker linker) {
    FunctionNode program = JavaScriptParser.parseModule(file, code);
    SourceEditor editor = new SourceEditor(code);
    if (inPackage && code.contains("process") && !program.getBody().hasSymbol("process")) {
      String shimName = JavaScriptParser.quoteString(linker.link("node:process", false));
      editor.insert(0, "import process from " + shimName + ";");
    }
    program.accept(new ImportExpressionRewriter(editor, file));
    for (ImportNode node : program.getModule().getImports()) {
      rewriteSpecifier(editor, node.getModuleSpecifier(), node.getAttributes(), linker);
    }
    for (ExportNode node : program.getModule().getExports()) {
      if (node.getModuleSpecifier() != null) {
        rewriteSpecifier(editor, node.getModuleSpecifier(), node.getAttributes(), linker);
      }
    }
    return editor.applyEdits();
  }

  /** Returns a script that evaluates to the module's wrapper function. */
  public static String rewriteCommonJs(String file, String code) {
    String script = wrapInFunction(code);
    if (!DYNAMIC_IMPORT.matcher(code).find()) {
      return script;
    }
    SourceEditor editor = new SourceEditor(script);
    JavaScriptParser.parseScript(file, script).accept(new ImportExpressionRewriter(editor, file));
    return editor.applyEdits();
  }

  private static String wrapInFunction(String code) {
    return "(process=>function(exports,require,module,__filename,__dirname){" + code + "\n})";
  }

  private static void rewriteSpecifier(
      SourceEditor editor,
      LiteralNode<?> specifier,
      @Nullable Map<?, ?> attributes,
      Linker linker) {
    boolean asJson =
        attributes != null
            && attributes.values().stream().anyMatch(value -> value.toString().equals("json"));
    long token = specifier.getToken();
    int start = Token.descPosition(token);
    String moduleName = linker.link(specifier.getValue().toString(), asJson);
    editor.replace(
        start, start + Token.descLength(token), JavaScriptParser.quoteString(moduleName));
  }
}
