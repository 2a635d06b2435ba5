package dev.deskhand.lsp.tools;

import dev.deskhand.lsp.server.LspFeature;
import dev.deskhand.lsp.source.SourcePlace;
import dev.deskhand.lsp.workspace.DocumentQuery;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.Position;

/**
 * The uses of one symbol, checked against a text search for its name.
 *
 * @param seeds where the server was asked: the given place, and what it does not link with that, such as overrides
 * @param declarations those of them that bear the name
 * @param references what the server answered there, and the strays
 * @param strays uses that the server's search missed, although it resolves each to the symbol
 * @param remaining the other places that hold the name
 */
record SymbolUses(
        String name,
        SymbolReach reach,
        List<SourcePlace> seeds,
        Set<SourcePlace> declarations,
        List<Location> references,
        List<SourcePlace> strays,
        RemainingMentions remaining,
        Optional<PythonOverrides> overrides) {

    static SymbolUses find(DocumentQuery query, Position at) {
        query.server().require(LspFeature.REFERENCES);
        return find(query, at, new FileOutlines(query));
    }

    static SymbolUses find(DocumentQuery query, Position at, FileOutlines outlines) {
        return new SymbolUseSearch(
                        query,
                        at,
                        outlines,
                        (seed, _, _) -> query.about(seed.file()).references(seed.position()))
                .run(false);
    }

    List<Location> withoutDeclarations() {
        return references.stream()
                .filter(use ->
                        SourcePlace.of(use).filter(declarations::contains).isEmpty())
                .toList();
    }
}
