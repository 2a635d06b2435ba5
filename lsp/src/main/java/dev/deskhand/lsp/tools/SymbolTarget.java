package dev.deskhand.lsp.tools;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.lsp.workspace.LspCall;
import org.eclipse.lsp4j.Position;
import org.jspecify.annotations.Nullable;

/** The file and the place that a call means. Without a file, that is the symbol's declaration, wherever it is. */
record SymbolTarget(String filePath, LspArguments.Cursor cursor) {
    static SymbolTarget of(LspCall lsp, @Nullable String filePath, LspArguments.Cursor cursor) {
        if (filePath != null) {
            return new SymbolTarget(filePath, cursor);
        } else if (cursor.symbol() == null) {
            throw Failure.invalid("neither filePath nor symbol is given", "give symbol, or filePath with a position");
        }
        FoundDeclaration found = DeclarationFinder.single(lsp, cursor.symbol(), null, cursor.line(), true);
        Position name = found.namePosition();
        return new SymbolTarget(
                found.file().toString(), new LspArguments.Cursor(null, name.getLine(), name.getCharacter()));
    }
}
