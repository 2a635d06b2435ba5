package dev.deskhand.lsp.tools;

import dev.deskhand.lsp.catalogue.LanguageServerSpec;
import dev.deskhand.lsp.layout.DeclarationExtent;
import dev.deskhand.lsp.source.LspRanges;
import dev.deskhand.lsp.workspace.DocumentQuery;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.eclipse.lsp4j.Position;

/** A declaration, in its open file. */
record FoundDeclaration(DocumentQuery query, DeclaredSymbol symbol, DeclarationExtent extent) {
    static FoundDeclaration of(DocumentQuery query, DeclaredSymbol symbol) {
        String extension = LanguageServerSpec.extensionOf(query.document().path());
        return new FoundDeclaration(
                query, symbol, DeclarationExtent.of(query.text(), extension, symbol.whole(), symbol.isValue()));
    }

    /** All as one, if they are declarations of one symbol with nothing between them. In Java, overloads are several. */
    static Optional<FoundDeclaration> join(List<FoundDeclaration> parts) {
        FoundDeclaration first = parts.getFirst();
        int end = first.extent.end();
        for (FoundDeclaration next : parts.subList(1, parts.size())) {
            if (!next.file().equals(first.file())
                    || !next.symbol.path().equals(first.symbol.path())
                    || next.extent.start() < end
                    || !first.query
                            .text()
                            .content()
                            .substring(end, next.extent.start())
                            .matches("\\h*((#|//).*)?\\s*")) {
                return Optional.empty();
            }
            end = next.extent.end();
        }
        DeclarationExtent opening = first.extent;
        var whole = new DeclarationExtent(opening.start(), opening.decorators(), opening.head(), end, opening.alone());
        return Optional.of(new FoundDeclaration(first.query, parts.getLast().symbol, whole))
                .filter(_ -> first.extension().matches("pyi?|[cm]?[jt]sx?"));
    }

    Path file() {
        return query.document().path();
    }

    String extension() {
        return LanguageServerSpec.extensionOf(file());
    }

    /** Whether its text declares another variable too, as {@code int a, b;} does. */
    boolean coversSibling() {
        return symbol.isValue()
                && DeclaredSymbol.of(query).stream()
                        .filter(other -> other.isValue()
                                && other.depth() == symbol.depth()
                                && !other.simpleName().equals(symbol.simpleName()))
                        .map(other -> query.text().offset(other.name().getStart()))
                        .anyMatch(at -> extent.start() <= at && at < extent.end());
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
