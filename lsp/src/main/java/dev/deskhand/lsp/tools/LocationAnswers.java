package dev.deskhand.lsp.tools;

import dev.deskhand.core.tool.Result;
import dev.deskhand.lsp.server.Feature;
import dev.deskhand.lsp.source.FileUri;
import dev.deskhand.lsp.source.Ranges;
import dev.deskhand.lsp.workspace.Desk;
import dev.deskhand.lsp.workspace.Visit;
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
import org.eclipse.lsp4j.ReferenceContext;
import org.eclipse.lsp4j.ReferenceParams;
import org.eclipse.lsp4j.TypeDefinitionParams;
import org.eclipse.lsp4j.jsonrpc.messages.Either;

/** The tools whose answer is a list of places. */
final class LocationAnswers {
    private LocationAnswers() {}

    static Result definition(Desk desk, Args.At args) {
        Visit visit = desk.visit(args.filePath());
        var params = new DefinitionParams(visit.id(), Places.of(visit, args.spot()));
        return targets("definition", visit.askIndexed(Feature.DEFINITION, server -> server.definition(params)), args);
    }

    static Result typeDefinition(Desk desk, Args.At args) {
        Visit visit = desk.visit(args.filePath());
        var params = new TypeDefinitionParams(visit.id(), Places.of(visit, args.spot()));
        return targets(
                "type definition",
                visit.askIndexed(Feature.TYPE_DEFINITION, server -> server.typeDefinition(params)),
                args);
    }

    static Result declaration(Desk desk, Args.At args) {
        Visit visit = desk.visit(args.filePath());
        var params = new DeclarationParams(visit.id(), Places.of(visit, args.spot()));
        return targets("declaration", visit.ask(Feature.DECLARATION, server -> server.declaration(params)), args);
    }

    static Result implementation(Desk desk, Args.At args) {
        Visit visit = desk.visit(args.filePath());
        var params = new ImplementationParams(visit.id(), Places.of(visit, args.spot()));
        return targets(
                "implementation",
                visit.askEverywhere(
                        Feature.IMPLEMENTATION, params.getPosition(), server -> server.implementation(params)),
                args);
    }

    static Result references(Desk desk, Args.References args) {
        Visit visit = desk.visit(args.filePath());
        Position at = Places.of(visit, args.spot());
        var params = new ReferenceParams(visit.id(), at, new ReferenceContext(args.includeDeclaration()));
        Stream<Location> found =
                visit.askEverywhere(Feature.REFERENCES, at, server -> server.references(params)).stream()
                        .flatMap(List::stream);
        return show("reference", found, args.contextLines(), args.page());
    }

    static Result highlights(Desk desk, Args.At args) {
        Visit visit = desk.visit(args.filePath());
        var params = new DocumentHighlightParams(visit.id(), Places.of(visit, args.spot()));
        List<String> entries = visit.ask(Feature.HIGHLIGHTS, server -> server.documentHighlight(params)).stream()
                .<DocumentHighlight>flatMap(List::stream)
                .sorted(Comparator.comparing(DocumentHighlight::getRange, Ranges.BY_START))
                .map(use -> Ranges.show(use.getRange()) + " "
                        + Objects.requireNonNullElse(use.getKind(), DocumentHighlightKind.Text) + ": "
                        + Sources.line(visit.text(), use.getRange().getStart()))
                .toList();
        return Listing.of("highlight", entries, args.page());
    }

    private static Result targets(
            String noun,
            Optional<Either<List<? extends Location>, List<? extends LocationLink>>> answer,
            Args.At args) {
        Stream<Location> found = answer.stream()
                .flatMap(either -> either.isLeft()
                        ? either.getLeft().stream()
                        : either.getRight().stream()
                                .map(link -> new Location(link.getTargetUri(), link.getTargetSelectionRange())));
        return show(noun, found, 0, args.page());
    }

    /** In a fixed order, so that the pages of a long list fit together. */
    private static Result show(String noun, Stream<Location> found, int context, Args.Page page) {
        var sources = new Sources();
        List<String> entries = found.map(place -> new Location(FileUri.canonical(place.getUri()), place.getRange()))
                .distinct()
                .filter(place -> Sources.exists(place.getUri()))
                .sorted(Comparator.comparing(Location::getUri).thenComparing(Location::getRange, Ranges.BY_START))
                .map(place -> sources.show(place.getUri(), place.getRange(), context))
                .toList();
        return Listing.numbered(noun, entries, page);
    }
}
