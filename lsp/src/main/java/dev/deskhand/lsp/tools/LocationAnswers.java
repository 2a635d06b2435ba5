package dev.deskhand.lsp.tools;

import dev.deskhand.core.tool.Result;
import dev.deskhand.lsp.server.LspFeature;
import dev.deskhand.lsp.source.FileUri;
import dev.deskhand.lsp.source.LspRanges;
import dev.deskhand.lsp.workspace.DocumentQuery;
import dev.deskhand.lsp.workspace.LspCall;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.lsp4j.DeclarationParams;
import org.eclipse.lsp4j.DefinitionParams;
import org.eclipse.lsp4j.DocumentHighlight;
import org.eclipse.lsp4j.DocumentHighlightKind;
import org.eclipse.lsp4j.DocumentHighlightParams;
import org.eclipse.lsp4j.ImplementationParams;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.LocationLink;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.TypeDefinitionParams;
import org.eclipse.lsp4j.jsonrpc.messages.Either;

/** The tools whose answer is a list of places. */
final class LocationAnswers {
    private LocationAnswers() {}

    static Result definition(DocumentQuery query, LspArguments.At args) {
        var params = new DefinitionParams(query.id(), PositionResolver.of(query, args.cursor()));
        var found = query.askIndexed(LspFeature.DEFINITION, server -> server.definition(params));
        return targets(query, "definition", found, args);
    }

    static Result typeDefinition(DocumentQuery query, LspArguments.At args) {
        var params = new TypeDefinitionParams(query.id(), PositionResolver.of(query, args.cursor()));
        var found = query.askIndexed(LspFeature.TYPE_DEFINITION, server -> server.typeDefinition(params));
        return targets(query, "type definition", found, args);
    }

    static Result declaration(DocumentQuery query, LspArguments.At args) {
        var params = new DeclarationParams(query.id(), PositionResolver.of(query, args.cursor()));
        var found = query.ask(LspFeature.DECLARATION, server -> server.declaration(params));
        return targets(query, "declaration", found, args);
    }

    static Result implementation(DocumentQuery query, LspArguments.At args) {
        var params = new ImplementationParams(query.id(), PositionResolver.of(query, args.cursor()));
        var found = query.askEverywhere(
                LspFeature.IMPLEMENTATION, params.getPosition(), server -> server.implementation(params));
        return targets(query, "implementation", found, args);
    }

    static Result references(LspCall lsp, LspArguments.References args) {
        SymbolTarget target = SymbolTarget.of(lsp, args.filePath(), args.cursor());
        DocumentQuery query = lsp.open(target.filePath());
        Position at = PositionResolver.of(query, target.cursor());
        query.server().require(LspFeature.REFERENCES);
        var outlines = new FileOutlines(query);
        SymbolUses uses = SymbolUses.find(query, at, outlines);
        uses.remaining().omitDoubtful("judge those by their lines");
        return new ReferenceList(lsp, outlines, uses.name(), args.contextLines())
                .show(
                        args.includeDeclaration() ? uses.references() : uses.withoutDeclarations(),
                        uses.remaining().describe("Other mentions"),
                        args.page());
    }

    static Result highlights(DocumentQuery query, LspArguments.At args) {
        var params = new DocumentHighlightParams(query.id(), PositionResolver.of(query, args.cursor()));
        var found = query.ask(LspFeature.HIGHLIGHTS, server -> server.documentHighlight(params));
        Stream<String> entries = found.orElse(List.of()).stream()
                .sorted(Comparator.comparing(DocumentHighlight::getRange, LspRanges.BY_START))
                .map(use -> LspRanges.show(use.getRange()) + " "
                        + Objects.requireNonNullElse(use.getKind(), DocumentHighlightKind.Text) + ": "
                        + SourceExcerpts.line(query.text(), use.getRange()));
        return AnswerText.of("highlight", entries, args.page());
    }

    /** In a fixed order, so that the pages of a long list fit together. */
    private static Result targets(
            DocumentQuery query,
            String noun,
            Optional<Either<List<? extends Location>, List<? extends LocationLink>>> answer,
            LspArguments.At args) {
        var sources = new SourceExcerpts(query.lsp());
        List<String> entries = answer.stream()
                .flatMap(DocumentQuery::locations)
                .map(place -> new Location(FileUri.canonical(place.getUri()), place.getRange()))
                .distinct()
                .filter(place -> SourceExcerpts.exists(place.getUri()))
                .sorted(Comparator.comparing(Location::getUri).thenComparing(Location::getRange, LspRanges.BY_START))
                .map(place -> sources.show(place.getUri(), place.getRange()))
                .toList();
        return AnswerText.numbered(noun, entries, args.page());
    }
}
