package dev.deskhand.lsp.tools;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.tool.Result;
import dev.deskhand.lsp.server.LspFeature;
import dev.deskhand.lsp.source.LspRanges;
import dev.deskhand.lsp.workspace.DocumentQuery;
import dev.deskhand.lsp.workspace.LspCall;
import java.util.List;
import java.util.Optional;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.TypeHierarchyItem;
import org.eclipse.lsp4j.TypeHierarchyPrepareParams;
import org.eclipse.lsp4j.TypeHierarchySubtypesParams;
import org.eclipse.lsp4j.TypeHierarchySupertypesParams;

/** The type hierarchy. */
final class TypeHierarchyAnswers {
    private TypeHierarchyAnswers() {}

    static Result supertypes(DocumentQuery query, LspArguments.At args) {
        var params = new TypeHierarchySupertypesParams(typeAt(query, PositionResolver.of(query, args.cursor())));
        var found = query.askIndexed(LspFeature.TYPE_HIERARCHY, server -> server.typeHierarchySupertypes(params));
        return show(query.lsp(), "supertype", found, args);
    }

    static Result subtypes(DocumentQuery query, LspArguments.At args) {
        Position at = PositionResolver.of(query, args.cursor());
        var params = new TypeHierarchySubtypesParams(typeAt(query, at));
        var found = query.askEverywhere(LspFeature.TYPE_HIERARCHY, at, server -> server.typeHierarchySubtypes(params));
        return show(query.lsp(), "subtype", found, args);
    }

    private static TypeHierarchyItem typeAt(DocumentQuery query, Position at) {
        var params = new TypeHierarchyPrepareParams(query.id(), at);
        return query.askIndexed(LspFeature.TYPE_HIERARCHY, server -> server.prepareTypeHierarchy(params)).stream()
                .flatMap(List::stream)
                .findFirst()
                .orElseThrow(() -> new Failure(
                        Code.SYMBOL_NOT_FOUND,
                        query.server().name() + " sees no type at " + LspRanges.show(at),
                        "point at the name of a class or interface"));
    }

    private static Result show(
            LspCall lsp, String noun, Optional<List<TypeHierarchyItem>> answer, LspArguments.At args) {
        var sources = new SourceExcerpts(lsp);
        List<String> entries = answer.stream()
                .flatMap(List::stream)
                .filter(type -> SourceExcerpts.exists(type.getUri()))
                .map(type -> sources.show(
                        type.getKind(), type.getName(), type.getDetail(), type.getUri(), type.getSelectionRange()))
                .toList();
        return AnswerText.numbered(noun, entries, args.page());
    }
}
