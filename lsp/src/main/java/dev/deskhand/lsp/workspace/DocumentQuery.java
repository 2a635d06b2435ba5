package dev.deskhand.lsp.workspace;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Omission;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.lsp.server.DiagnosticsFetcher;
import dev.deskhand.lsp.server.FileCheck;
import dev.deskhand.lsp.server.LanguageServerProcess;
import dev.deskhand.lsp.server.LspFeature;
import dev.deskhand.lsp.server.OpenDocument;
import dev.deskhand.lsp.server.ServerReadiness;
import dev.deskhand.lsp.source.SourcePlace;
import dev.deskhand.lsp.source.SourceText;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.eclipse.lsp4j.DefinitionParams;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.ImplementationParams;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.LocationLink;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.ReferenceContext;
import org.eclipse.lsp4j.ReferenceParams;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.services.TextDocumentService;

/**
 * Questions about one file, put to its server when that server is ready for them.
 *
 * @param moment the refresh of the workspace that the server's knowledge reaches
 */
public record DocumentQuery(LspCall lsp, LanguageServerProcess server, long moment, OpenDocument document) {

    private static final Duration GRACE = Duration.ofSeconds(2);

    /** A request of the protocol's {@code textDocument} group. */
    public interface Request<T> extends Function<TextDocumentService, CompletableFuture<T>> {}

    /** For an answer that this file and those it imports decide. */
    public <T> Optional<T> ask(LspFeature feature, Request<T> request) {
        server.require(feature);
        lsp.awaitReady(server, ServerReadiness.LOADED);
        return send(feature, request);
    }

    public <T> List<T> list(LspFeature feature, Request<List<T>> request) {
        return ask(feature, request).orElse(List.of());
    }

    /** For an answer that needs the index. It is asked for again if indexing began meanwhile. */
    public <T> Optional<T> askIndexed(LspFeature feature, Request<T> request) {
        server.require(feature);
        lsp.awaitReady(server, ServerReadiness.INDEXED);
        long begun = server.workBegun();
        Optional<T> answer = send(feature, request);
        if (server.workBegun() == begun) {
            return answer;
        }
        lsp.awaitReady(server, ServerReadiness.INDEXED);
        return send(feature, request);
    }

    /** For an answer that must cover every file that mentions the name at the position. */
    public <T> Optional<T> askEverywhere(LspFeature feature, Position name, Request<T> request) {
        server.require(feature);
        lsp.awaitReady(server, ServerReadiness.INDEXED);
        bring(lsp.mentions().of(text().wordAt(name)).keySet());
        return askIndexed(feature, request);
    }

    /** Makes the server's searches cover these files too. */
    public void bring(Collection<Path> files) {
        new UnsearchedFiles(lsp, server, document).bring(files);
    }

    /** Questions about another file, put to the same server. */
    public DocumentQuery about(Path file) {
        return about(server, file);
    }

    /** The same, put to this server or to the one that has replaced it. */
    public DocumentQuery about(LanguageServerProcess current, Path file) {
        return new DocumentQuery(lsp, current, moment, lsp.hold(current, file));
    }

    /** Where the name at the position is defined. Empty if the server does not know, or will not say. A definition
     * that is in no file, as in a jar, has the empty path.
     */
    public List<SourcePlace> definitions(Position at) {
        var params = new DefinitionParams(id(), at);
        return places(() -> ask(LspFeature.DEFINITION, remote -> remote.definition(params)));
    }

    /** Empty if the server does not know, or will not say. */
    public List<SourcePlace> implementations(Position at) {
        var params = new ImplementationParams(id(), at);
        return places(() -> askIndexed(LspFeature.IMPLEMENTATION, remote -> remote.implementation(params)));
    }

    /** What the server itself finds, with the declaration. Empty if it offers no such search. */
    public List<Location> references(Position at) {
        var params = new ReferenceParams(id(), at, new ReferenceContext(true));
        return server.offers(LspFeature.REFERENCES)
                ? List.copyOf(askIndexed(LspFeature.REFERENCES, remote -> remote.references(params))
                        .orElse(List.of()))
                : List.of();
    }

    public static Stream<Location> locations(Either<List<? extends Location>, List<? extends LocationLink>> answer) {
        return answer.isLeft()
                ? answer.getLeft().stream().map(Location.class::cast)
                : answer.getRight().stream()
                        .map(link -> new Location(link.getTargetUri(), link.getTargetSelectionRange()));
    }

    public List<Diagnostic> diagnostics() {
        return check(lsp.deadline().within(lsp.timeouts().diagnostics())).found();
    }

    /** Throws when the server gives none, and when it gives an empty list before it has finished checking. */
    public FileCheck check(Deadline budget) {
        Optional<String> busy = server.awaitReady(ServerReadiness.CHECKED, budget)
                .map(work -> server.name() + " is still busy (" + work + ")");
        // What a busy server has so far is worth a short wait more.
        FileCheck check = server.diagnostics()
                .check(document, busy.isEmpty() ? budget : lsp.deadline().within(GRACE));
        if (busy.isPresent() && check.found().isEmpty()) {
            throw DiagnosticsFetcher.unavailable(lsp.name(document.path()), busy.get());
        }
        busy.ifPresent(work -> lsp.omit(Omission.unread(work, "repeat the call once that is over")));
        return check;
    }

    public TextDocumentIdentifier id() {
        return document.id();
    }

    public SourceText text() {
        return document.text();
    }

    private static List<SourcePlace> places(
            Supplier<Optional<Either<List<? extends Location>, List<? extends LocationLink>>>> question) {
        return Failure.tolerating(Set.of(Code.NOT_SUPPORTED, Code.SERVER_REFUSED), question).stream()
                .flatMap(Optional::stream)
                .flatMap(DocumentQuery::locations)
                .map(target -> SourcePlace.of(target)
                        .orElse(new SourcePlace(Path.of(""), target.getRange().getStart())))
                .toList();
    }

    private <T> Optional<T> send(LspFeature feature, Request<T> request) {
        T answer = server.ask(feature, remote -> request.apply(remote.getTextDocumentService()), lsp.deadline());
        lsp.rememberAnswer(server, answer);
        return Optional.ofNullable(answer);
    }
}
