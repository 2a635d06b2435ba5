package dev.deskhand.lsp.tools;

import dev.deskhand.lsp.catalogue.LanguageServerSpec;
import dev.deskhand.lsp.layout.DeclarationExtent;
import dev.deskhand.lsp.source.LspRanges;
import dev.deskhand.lsp.workspace.DocumentQuery;
import java.nio.file.Path;
import org.eclipse.lsp4j.Position;

/** A declaration, in its open file. */
record FoundDeclaration(DocumentQuery query, DeclaredSymbol symbol, DeclarationExtent extent) {
    static FoundDeclaration of(DocumentQuery query, DeclaredSymbol symbol) {
        String extension = LanguageServerSpec.extensionOf(query.document().path());
        return new FoundDeclaration(
                query, symbol, DeclarationExtent.of(query.text(), extension, symbol.whole(), symbol.isValue()));
    }

    Path file() {
        return query.document().path();
    }

    String extension() {
        return LanguageServerSpec.extensionOf(file());
    }

    boolean isPrototype() {
        return extension().matches("c|h|cc|hh|[ch](pp|xx)")
                && !symbol.isValue()
                && !extent.textIn(query.text()).contains("{");
    }

    /** Where its name is. Some servers give a range that holds more. */
    Position namePosition() {
        return query.text().occurrences(symbol.simpleName()).stream()
                .filter(range -> LspRanges.meet(range, symbol.name()))
                .findFirst()
                .orElse(symbol.name())
                .getStart();
    }

    String qualifiedName() {
        return AnswerText.brief(String.join(".", symbol.path()), 200);
    }

    /** Such as {@code Job.run src/job.py L4}. */
    String place() {
        return qualifiedName() + " " + query.lsp().name(file()) + " L"
                + namePosition().getLine();
    }
}
