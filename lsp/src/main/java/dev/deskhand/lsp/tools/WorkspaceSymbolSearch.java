package dev.deskhand.lsp.tools;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.lsp.catalogue.LanguageServerSpec;
import dev.deskhand.lsp.server.LanguageServerProcess;
import dev.deskhand.lsp.server.LspFeature;
import dev.deskhand.lsp.source.FileUri;
import dev.deskhand.lsp.source.LspRanges;
import dev.deskhand.lsp.source.SourceFile;
import dev.deskhand.lsp.workspace.LspCall;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.SymbolKind;
import org.eclipse.lsp4j.WorkspaceSymbol;
import org.eclipse.lsp4j.WorkspaceSymbolLocation;
import org.eclipse.lsp4j.WorkspaceSymbolParams;
import org.eclipse.lsp4j.jsonrpc.messages.Either;

/** The servers' own search for names that are like a query. It starts each server whose files hold the query's text. */
record WorkspaceSymbolSearch(LspCall lsp, String query) {
    /** A symbol, with the id of the server that found it. */
    record Hit(String language, WorkspaceSymbol symbol) {
        String uri() {
            return symbol.getLocation().map(Location::getUri, WorkspaceSymbolLocation::getUri);
        }

        boolean is(FoundDeclaration found) {
            return FileUri.canonical(uri()).equals(found.query().document().uri())
                    && SymbolName.of(symbol.getName())
                            .last()
                            .equals(found.symbol().simpleName())
                    && symbol.getLocation()
                            .map(
                                    place -> LspRanges.meet(
                                            place.getRange(), found.symbol().whole()),
                                    _ -> true);
        }
    }

    /** Names that hold the query come first, the shortest of them before the rest, and variables last. */
    List<Hit> run() {
        Set<LanguageServerSpec> specs = servers();
        var hits = new ArrayList<Hit>();
        var failures = new ArrayList<Failure>();
        for (LanguageServerSpec spec : specs) {
            try {
                search(lsp.server(spec))
                        .map(symbol -> new Hit(spec.id(), symbol))
                        .forEach(hits::add);
            } catch (Failure failure) {
                lsp.omit(failure);
                failures.add(failure);
            }
        }
        if (failures.size() == specs.size()) {
            throw failures.getFirst();
        }
        hits.removeIf(hit -> !SourceExcerpts.exists(hit.uri()));
        hits.sort(Comparator.comparing((Hit hit) -> !holdsQuery(hit.symbol().getName()))
                .thenComparing(hit -> hit.symbol().getKind() == SymbolKind.Variable)
                .thenComparingInt(hit -> hit.symbol().getName().length()));
        return hits;
    }

    static Set<Path> filesDeclaring(SymbolName name, List<Hit> hits) {
        return hits.stream()
                .filter(hit -> SymbolName.of(hit.symbol().getName()).last().equals(name.last()))
                .flatMap(hit -> FileUri.toPath(hit.uri()).stream())
                .collect(Collectors.toSet());
    }

    private Set<LanguageServerSpec> servers() {
        lsp.refreshFiles();
        var specs = new LinkedHashSet<>(lsp.running());
        Map<LanguageServerSpec, List<Path>> sources = lsp.sources().stream()
                .collect(Collectors.groupingBy(
                        lsp.known()::forFile,
                        () -> new TreeMap<>(Comparator.comparing(LanguageServerSpec::id)),
                        Collectors.toList()));
        sources.forEach((spec, files) -> {
            if (!specs.contains(spec) && files.stream().anyMatch(this::holdsQuery)) {
                specs.add(spec);
            }
        });
        if (specs.isEmpty()) {
            // A server also matches letters that are apart, and the names of dependencies.
            specs.add(sources.entrySet().stream()
                    .max(Comparator.comparingInt(language -> language.getValue().size()))
                    .orElseThrow(() -> new Failure(
                            Code.NO_LANGUAGE_SERVER,
                            "this workspace has no file that a language server takes",
                            "use a text search"))
                    .getKey());
        }
        return specs;
    }

    private boolean holdsQuery(Path file) {
        lsp.deadline().check("searching the workspace's text");
        return Failure.tolerating(() -> holdsQuery(new String(SourceFile.bytesOf(file), UTF_8)))
                .orElse(false);
    }

    private boolean holdsQuery(String text) {
        return text.toLowerCase(Locale.ROOT).contains(query.toLowerCase(Locale.ROOT));
    }

    @SuppressWarnings("deprecation") // Servers still send the older form.
    private Stream<WorkspaceSymbol> search(LanguageServerProcess server) {
        server.require(LspFeature.WORKSPACE_SYMBOLS);
        lsp.prepareSearch(server, query);
        var answer = server.ask(
                LspFeature.WORKSPACE_SYMBOLS,
                remote -> remote.getWorkspaceService().symbol(new WorkspaceSymbolParams(query)),
                lsp.deadline());
        if (answer == null) {
            return Stream.empty();
        }
        return answer.isRight()
                ? answer.getRight().stream().map(WorkspaceSymbol.class::cast)
                : answer.getLeft().stream()
                        .map(old -> new WorkspaceSymbol(
                                old.getName(),
                                old.getKind(),
                                Either.forLeft(old.getLocation()),
                                old.getContainerName()));
    }
}
