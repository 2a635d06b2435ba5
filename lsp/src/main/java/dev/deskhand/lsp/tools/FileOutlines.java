package dev.deskhand.lsp.tools;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.lsp.server.LspFeature;
import dev.deskhand.lsp.source.LspRanges;
import dev.deskhand.lsp.source.SourcePlace;
import dev.deskhand.lsp.source.SourceText;
import dev.deskhand.lsp.workspace.DocumentQuery;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What one server says that files declare, asked once for each file. */
final class FileOutlines {
    private final DocumentQuery query;
    private final Map<Path, List<DeclaredSymbol>> outlines = new HashMap<>();

    FileOutlines(DocumentQuery query) {
        this.query = query;
    }

    /** Each before those that it contains. Empty for a file that the server cannot outline. */
    List<DeclaredSymbol> of(Path file) {
        if (!query.server().offers(LspFeature.DOCUMENT_SYMBOLS)
                || !query.server().isSource(file)) {
            return List.of();
        }
        return outlines.computeIfAbsent(
                file,
                _ -> Failure.tolerating(
                                Set.of(Code.NOT_SUPPORTED, Code.SERVER_REFUSED, Code.FILE_NOT_FOUND),
                                () -> DeclaredSymbol.of(query.about(file)))
                        .orElse(List.of()));
    }

    /** The symbol of that name whose declaration is here. */
    Optional<DeclaredSymbol> declaredAt(SourcePlace place, String name) {
        return of(place.file()).stream()
                .filter(symbol -> LspRanges.meet(symbol.name(), place.spanning("")))
                .filter(symbol -> new SourceText(DeclaredSymbol.bare(symbol.title())).mentions(name))
                .reduce((_, inner) -> inner);
    }

    /** The symbols around a place, the outermost first, without the one that it names. */
    List<DeclaredSymbol> around(SourcePlace place, String name) {
        DeclaredSymbol own = declaredAt(place, name).orElse(null);
        return of(place.file()).stream()
                .filter(symbol -> !symbol.equals(own) && LspRanges.meet(symbol.whole(), place.spanning("")))
                .toList();
    }

    /** The symbol that directly contains the place's. */
    Optional<DeclaredSymbol> parent(SourcePlace place, String name) {
        return around(place, name).stream().reduce((_, inner) -> inner);
    }

    /** Those of that name directly in a symbol, or at the file's top. */
    List<DeclaredSymbol> children(Path file, Optional<DeclaredSymbol> parent, String name) {
        return of(file).stream()
                .filter(symbol -> symbol.title().equals(name))
                .filter(symbol ->
                        symbol.depth() == parent.map(outer -> outer.depth() + 1).orElse(0))
                .filter(symbol -> parent.map(outer -> LspRanges.meet(outer.whole(), symbol.name()))
                        .orElse(true))
                .toList();
    }
}
