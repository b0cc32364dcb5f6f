package dev.skyrepl.runtime.kernel.source;

import com.oracle.js.parser.ir.CallNode;
import com.oracle.js.parser.ir.IdentNode;
import com.oracle.js.parser.ir.LexicalContext;
import com.oracle.js.parser.ir.visitor.NodeVisitor;

/** Points {@code import()} and {@code import.meta} at our loader. */
class ImportExpressions extends NodeVisitor<LexicalContext> {
  private final Edits edits;
  private final String module;

  ImportExpressions(Edits edits, String referrer) {
    super(new LexicalContext());
    this.edits = edits;
    this.module = Syntax.HOOK + ".module(" + Syntax.quote(referrer) + ")";
  }

  @Override
  public boolean enterCallNode(CallNode call) {
    if (call.isImport()) {
      replaceKeyword(Syntax.position(call.getFunction()), module + ".import");
    }
    return true;
  }

  @Override
  public boolean enterIdentNode(IdentNode name) {
    if (name.isImportMeta()) {
      replaceKeyword(Syntax.position(name), module);
    }
    return true;
  }

  private void replaceKeyword(int position, String text) {
    edits.replace(position, position + "import".length(), text);
  }
}
