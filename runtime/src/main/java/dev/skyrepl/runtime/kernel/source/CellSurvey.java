package dev.skyrepl.runtime.kernel.source;

import com.oracle.js.parser.Lexer;
import com.oracle.js.parser.TokenType;
import com.oracle.js.parser.ir.BinaryNode;
import com.oracle.js.parser.ir.Block;
import com.oracle.js.parser.ir.CatchNode;
import com.oracle.js.parser.ir.Expression;
import com.oracle.js.parser.ir.ForNode;
import com.oracle.js.parser.ir.FunctionNode;
import com.oracle.js.parser.ir.IdentNode;
import com.oracle.js.parser.ir.LiteralNode;
import com.oracle.js.parser.ir.ObjectNode;
import com.oracle.js.parser.ir.Scope;
import com.oracle.js.parser.ir.UnaryNode;
import com.oracle.js.parser.ir.VarNode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One walk over a cell that finds what the rewrite must change. */
final class CellSurvey extends ImportExpressions {
  final Set<Integer> regExpStarts = new HashSet<>();

  /** The declarations that outlive the cell: those at its top, and {@code var} in its blocks. */
  final List<VarNode> declarations = new ArrayList<>();

  /** Names that are assigned to and declared nowhere. */
  final Set<String> undeclared = new LinkedHashSet<>();

  /** Where a top-level constant of this cell is assigned to. */
  final List<IdentNode> constantTargets = new ArrayList<>();

  final List<Block> catchBodies = new ArrayList<>();

  private final FunctionNode program;

  CellSurvey(FunctionNode program, Edits edits, String referrer) {
    super(edits, referrer);
    this.program = program;
  }

  @Override
  public boolean enterLiteralNode(LiteralNode<?> literal) {
    if (literal.getValue() instanceof Lexer.RegexToken) {
      regExpStarts.add(Syntax.position(literal));
    }
    return true;
  }

  @Override
  public boolean enterVarNode(VarNode declaration) {
    boolean lasts =
        declaration.isBlockScoped()
            ? lc.getCurrentScope().isModuleScope()
            : lc.getCurrentFunction().equals(program);
    if (lasts && !declaration.getName().getName().startsWith(":")) {
      declarations.add(declaration);
    }
    return true;
  }

  @Override
  public boolean enterCatchNode(CatchNode clause) {
    catchBodies.add(clause.getBody());
    return true;
  }

  @Override
  public boolean enterBinaryNode(BinaryNode operation) {
    if (operation.isAssignment() && !operation.isTokenType(TokenType.ASSIGN_INIT)) {
      noteTarget(operation.getLhs(), !operation.isSelfModifying());
    }
    return true;
  }

  @Override
  public boolean enterUnaryNode(UnaryNode operation) {
    if (operation.isAssignment()) {
      noteTarget(operation.getExpression(), false);
    }
    return true;
  }

  @Override
  public boolean enterForNode(ForNode loop) {
    if (loop.isForInOrOf()) {
      noteUndeclared(loop.getInit());
    }
    return true;
  }

  private void noteTarget(Expression target, boolean creates) {
    if (creates) {
      noteUndeclared(target);
    }
    if (target instanceof IdentNode name && !isInPattern(name)) {
      Scope scope = scopeOf(name);
      if (scope != null
          && scope.isModuleScope()
          && scope.getExistingSymbol(name.getName()).isConst()) {
        constantTargets.add(name);
      }
    }
  }

  /** A default in a pattern, as in {@code const {a = 1} = b}, looks like an assignment. */
  private boolean isInPattern(IdentNode name) {
    return declarations.stream()
        .anyMatch(
            declared ->
                declared.isDestructuring()
                    && Syntax.position(declared.getName()) == Syntax.position(name));
  }

  private void noteUndeclared(@Nullable Expression target) {
    if (target instanceof IdentNode name && scopeOf(name) == null) {
      undeclared.add(name.getName());
    } else if (target instanceof LiteralNode.ArrayLiteralNode array) {
      array.getElementExpressions().forEach(this::noteUndeclared);
    } else if (target instanceof ObjectNode object) {
      object.getElements().forEach(property -> noteUndeclared(property.getValue()));
    }
  }

  private @Nullable Scope scopeOf(IdentNode name) {
    Scope scope = lc.getCurrentScope();
    while (scope != null && !scope.hasSymbol(name.getName())) {
      scope = scope.getParent();
    }
    return scope;
  }
}
