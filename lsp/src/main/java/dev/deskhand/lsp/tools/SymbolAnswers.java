package dev.deskhand.lsp.tools;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.tool.Result;
import dev.deskhand.lsp.catalogue.LanguageServerSpec;
import dev.deskhand.lsp.server.LanguageServerProcess;
import dev.deskhand.lsp.server.LspFeature;
import dev.deskhand.lsp.source.LspRanges;
import dev.deskhand.lsp.workspace.DocumentQuery;
import dev.deskhand.lsp.workspace.LspCall;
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

    static Result inDocument(DocumentQuery query, LspArguments.InFile args) {
        Stream<String> entries = DeclaredSymbol.of(query).stream()
                .map(symbol -> "  ".repeat(symbol.depth()) + "- " + symbol.kind() + " "
                        + AnswerText.brief(symbol.title(), 200) + " " + LspRanges.show(symbol.whole()));
        return AnswerText.of("symbol", entries, args.page());
    }

    static Result inWorkspace(LspCall lsp, LspArguments.Query args) {
        List<LanguageServerSpec> started = lsp.started();
        if (started.isEmpty()) {
            throw new Failure(
                    Code.NO_LANGUAGE_SERVER,
                    "no language server has been started in this workspace",
                    "first call lsp_document_symbols on any file of the language");
        }
        var entries = new ArrayList<String>();
        var failures = new ArrayList<Failure>();
        for (LanguageServerSpec spec : started) {
            try {
                entries.addAll(search(lsp, lsp.server(spec), args.query()));
            } catch (Failure failure) {
                lsp.omit(failure);
                failures.add(failure);
            }
        }
        if (failures.size() == started.size()) {
            throw failures.getFirst();
        }
        return AnswerText.of("symbol", entries.stream(), args.page());
    }

    @SuppressWarnings("deprecation") // Servers still send the older form.
    private static List<String> search(LspCall lsp, LanguageServerProcess server, String query) {
        server.require(LspFeature.WORKSPACE_SYMBOLS);
        lsp.prepareSearch(server, query);
        var answer = server.ask(
                LspFeature.WORKSPACE_SYMBOLS,
                remote -> remote.getWorkspaceService().symbol(new WorkspaceSymbolParams(query)),
                lsp.deadline());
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
        var sources = new SourceExcerpts(lsp);
        return symbols.filter(symbol -> SourceExcerpts.exists(
                        symbol.getLocation().map(Location::getUri, WorkspaceSymbolLocation::getUri)))
                .sorted(Comparator.comparing(symbol -> AnswerText.kind(symbol.getKind())))
                .map(symbol -> "- " + server.spec().id() + " " + AnswerText.kind(symbol.getKind()) + " "
                        + AnswerText.brief(symbol.getName(), 200)
                        + AnswerText.optional(" in ", symbol.getContainerName())
                        + " "
                        + symbol.getLocation()
                                .map(
                                        place -> sources.show(place.getUri(), place.getRange()),
                                        file -> lsp.name(file.getUri())))
                .toList();
    }
}
