package dev.deskhand.lsp.tools;

import dev.deskhand.lsp.source.SourcePlace;
import dev.deskhand.lsp.source.SourceText;
import java.util.List;
import java.util.Set;

/** From where a symbol can be named, which decides how much of the workspace has to be looked at. */
sealed interface SymbolReach {
    /** Only in its own file. */
    record Local() implements SymbolReach {}

    /** Only where its function is named too. */
    record Parameter(String function) implements SymbolReach {}

    record TopLevel() implements SymbolReach {}

    /** Also through a type that nothing names. */
    record Member() implements SymbolReach {}

    /** In doubt, the wider one. */
    static SymbolReach of(FileOutlines outlines, SourcePlace declaration, String name, SourceText text) {
        String kind =
                outlines.declaredAt(declaration, name).map(DeclaredSymbol::kind).orElse("");
        int offset = text.offset(declaration.position());
        if (Set.of("Method", "Property", "Field", "EnumMember").contains(kind)
                || text.content().startsWith(".", offset - 1)) {
            return new Member();
        }
        DeclaredSymbol parent = outlines.parent(declaration, name).orElse(null);
        if (parent == null || Set.of("Module", "Namespace", "Package").contains(parent.kind())) {
            return new TopLevel();
        } else if (!Set.of("Function", "Method", "Constructor").contains(parent.kind())) {
            boolean inFunctionValue = Set.of("Variable", "Constant").containsAll(List.of(kind, parent.kind()));
            return inFunctionValue ? new Local() : new Member();
        }
        int afterName = text.offset(parent.name().getEnd());
        if (afterName < offset && closesItsBracket(text.content().substring(afterName, offset))) {
            return new Local();
        }
        String function = text.wordAt(parent.name().getStart());
        boolean calledByName = !function.isEmpty()
                && !function.startsWith("__")
                && !parent.kind().equals("Constructor");
        return calledByName ? new Parameter(function) : new TopLevel();
    }

    private static boolean closesItsBracket(String code) {
        int depth = 0;
        for (int i = 0; i < code.length(); i++) {
            char c = code.charAt(i);
            depth += c == '(' ? 1 : c == ')' ? -1 : 0;
            if (c == ')' && depth == 0) {
                return true;
            }
        }
        return false;
    }
}
