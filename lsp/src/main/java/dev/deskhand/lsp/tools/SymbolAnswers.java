package dev.deskhand.lsp.tools;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.tool.Result;
import dev.deskhand.lsp.catalogue.ServerSpec;
import dev.deskhand.lsp.server.Feature;
import dev.deskhand.lsp.server.Server;
import dev.deskhand.lsp.source.FileUri;
import dev.deskhand.lsp.source.Ranges;
import dev.deskhand.lsp.workspace.Desk;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.WorkspaceSymbol;
import org.eclipse.lsp4j.WorkspaceSymbolLocation;
import org.eclipse.lsp4j.WorkspaceSymbolParams;
import org.eclipse.lsp4j.jsonrpc.messages.Either;

/** The tools that list symbols. */
final class SymbolAnswers {
    private SymbolAnswers() {}

    static Result inDocument(Desk desk, Args.InFile args) {
        List<String> entries = Outline.of(desk.visit(args.filePath())).stream()
                .map(symbol -> "  ".repeat(symbol.depth()) + "- " + symbol.kind() + " "
                        + Listing.brief(symbol.title(), 200) + " " + Ranges.show(symbol.whole()))
                .toList();
        return Listing.of("symbol", entries, args.page());
    }

    static Result inWorkspace(Desk desk, Args.Query args) {
        List<ServerSpec> started = desk.started();
        if (started.isEmpty()) {
            throw new Failure(
                    Code.NO_LANGUAGE_SERVER,
                    "no language server has been started in this workspace",
                    "first call lsp_document_symbols on any file of the language");
        }
        var entries = new ArrayList<String>();
        var failures = new ArrayList<Failure>();
        for (ServerSpec spec : started) {
            try {
                entries.addAll(search(desk, desk.server(spec), args.query()));
            } catch (Failure failure) {
                desk.deadline().checkCancelled();
                desk.gap(failure.reason());
                failures.add(failure);
            }
        }
        if (failures.size() == started.size()) {
            throw failures.getFirst();
        }
        return Listing.of("symbol", entries, args.page());
    }

    @SuppressWarnings("deprecation") // Servers still send the older form.
    private static List<String> search(Desk desk, Server server, String query) {
        server.require(Feature.WORKSPACE_SYMBOLS);
        desk.prepareSearch(server, query);
        var answer = server.ask(
                Feature.WORKSPACE_SYMBOLS,
                remote -> remote.getWorkspaceService().symbol(new WorkspaceSymbolParams(query)),
                desk.deadline());
        if (answer == null) {
            return List.of();
        }
        Stream<WorkspaceSymbol> symbols = answer.isRight()
                ? answer.getRight().stream().map(WorkspaceSymbol.class::cast)
                : answer.getLeft().stream()
                        .map(old -> new WorkspaceSymbol(
                                old.getName(),
                                old.getKind(),
                                Either.forLeft(old.getLocation()),
                                old.getContainerName()));
        var sources = new Sources();
        return symbols.filter(symbol ->
                        Sources.exists(symbol.getLocation().map(Location::getUri, WorkspaceSymbolLocation::getUri)))
                .sorted(Comparator.comparing(symbol -> Listing.kind(symbol.getKind())))
                .map(symbol -> "- " + server.spec().id() + " " + Listing.kind(symbol.getKind()) + " "
                        + Listing.brief(symbol.getName(), 200) + Listing.optional(" in ", symbol.getContainerName())
                        + " "
                        + symbol.getLocation()
                                .map(
                                        place -> sources.show(place.getUri(), place.getRange()),
                                        file -> FileUri.canonical(file.getUri())))
                .toList();
    }
}
