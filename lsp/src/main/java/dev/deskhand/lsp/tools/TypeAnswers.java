package dev.deskhand.lsp.tools;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.tool.Result;
import dev.deskhand.lsp.server.Feature;
import dev.deskhand.lsp.source.Ranges;
import dev.deskhand.lsp.workspace.Desk;
import dev.deskhand.lsp.workspace.Visit;
import java.util.List;
import java.util.Optional;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.TypeHierarchyItem;
import org.eclipse.lsp4j.TypeHierarchyPrepareParams;
import org.eclipse.lsp4j.TypeHierarchySubtypesParams;
import org.eclipse.lsp4j.TypeHierarchySupertypesParams;

/** The type hierarchy. */
final class TypeAnswers {
    private TypeAnswers() {}

    static Result supertypes(Desk desk, Args.At args) {
        Visit visit = desk.visit(args.filePath());
        var params = new TypeHierarchySupertypesParams(typeAt(visit, Places.of(visit, args.spot())));
        return show(
                "supertype",
                visit.askIndexed(Feature.TYPE_HIERARCHY, server -> server.typeHierarchySupertypes(params)),
                args);
    }

    static Result subtypes(Desk desk, Args.At args) {
        Visit visit = desk.visit(args.filePath());
        Position at = Places.of(visit, args.spot());
        var params = new TypeHierarchySubtypesParams(typeAt(visit, at));
        return show(
                "subtype",
                visit.askEverywhere(Feature.TYPE_HIERARCHY, at, server -> server.typeHierarchySubtypes(params)),
                args);
    }

    private static TypeHierarchyItem typeAt(Visit visit, Position at) {
        var params = new TypeHierarchyPrepareParams(visit.id(), at);
        return visit.askIndexed(Feature.TYPE_HIERARCHY, server -> server.prepareTypeHierarchy(params)).stream()
                .flatMap(List::stream)
                .findFirst()
                .orElseThrow(() -> new Failure(
                        Code.SYMBOL_NOT_FOUND,
                        visit.server().name() + " sees no type at " + Ranges.show(at),
                        "point at the name of a class or interface"));
    }

    private static Result show(String noun, Optional<List<TypeHierarchyItem>> answer, Args.At args) {
        var sources = new Sources();
        List<String> entries = answer.stream()
                .flatMap(List::stream)
                .filter(type -> Sources.exists(type.getUri()))
                .map(type -> Listing.kind(type.getKind()) + " " + Listing.brief(type.getName(), 200)
                        + Listing.optional(" — ", type.getDetail()) + " "
                        + sources.show(type.getUri(), type.getSelectionRange()))
                .toList();
        return Listing.numbered(noun, entries, args.page());
    }
}
