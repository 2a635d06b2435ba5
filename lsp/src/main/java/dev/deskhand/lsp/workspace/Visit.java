package dev.deskhand.lsp.workspace;

import dev.deskhand.lsp.server.Diagnoses;
import dev.deskhand.lsp.server.Document;
import dev.deskhand.lsp.server.Feature;
import dev.deskhand.lsp.server.Need;
import dev.deskhand.lsp.server.Server;
import dev.deskhand.lsp.source.SourceText;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.services.TextDocumentService;

/** Questions about one file, put to its server when that server is ready for them. */
public final class Visit {
    private final Desk desk;
    private final Server server;
    private final long moment;
    private final Document document;

    Visit(Desk desk, Server server, long moment, Path file) {
        this.desk = desk;
        this.server = server;
        this.moment = moment;
        document = desk.hold(server, file);
    }

    /** A request of the protocol's {@code textDocument} group. */
    public interface Request<T> extends Function<TextDocumentService, CompletableFuture<T>> {}

    /** For an answer that this file and those it imports decide. */
    public <T> Optional<T> ask(Feature feature, Request<T> request) {
        server.require(feature);
        desk.awaitReady(server, Need.LOADED);
        return send(feature, request);
    }

    /** For an answer that needs the index. It is asked for again if indexing began meanwhile. */
    public <T> Optional<T> askIndexed(Feature feature, Request<T> request) {
        server.require(feature);
        desk.awaitReady(server, Need.INDEXED);
        long begun = server.workBegun();
        Optional<T> answer = send(feature, request);
        if (server.workBegun() == begun) {
            return answer;
        }
        desk.awaitReady(server, Need.INDEXED);
        return send(feature, request);
    }

    /** For an answer that must cover every file that mentions the name at the position. */
    public <T> Optional<T> askEverywhere(Feature feature, Position name, Request<T> request) {
        server.require(feature);
        desk.awaitReady(server, Need.INDEXED);
        String word = text().wordAt(name);
        Mentions.open(desk, server, document, text -> !text.occurrences(word).isEmpty());
        return askIndexed(feature, request);
    }

    /** Throws when the server gives none, and when it gives an empty list before it has finished checking. */
    public List<Diagnostic> diagnostics() {
        Optional<String> busy = desk.busy(server, Need.CHECKED);
        server.diagnoses().prepare(document, desk.patience());
        List<Diagnostic> found = server.diagnoses().of(document, desk.deadline());
        if (busy.isPresent() && found.isEmpty()) {
            throw Diagnoses.unavailable(document.path(), busy.get());
        }
        busy.ifPresent(desk::gap);
        return found;
    }

    public Desk desk() {
        return desk;
    }

    public Server server() {
        return server;
    }

    public Document document() {
        return document;
    }

    public TextDocumentIdentifier id() {
        return document.id();
    }

    public SourceText text() {
        return document.text();
    }

    /** The look at the disk that the server's knowledge reaches. */
    long moment() {
        return moment;
    }

    private <T> Optional<T> send(Feature feature, Request<T> request) {
        T answer = server.ask(feature, remote -> request.apply(remote.getTextDocumentService()), desk.deadline());
        desk.heard(server, answer);
        return Optional.ofNullable(answer);
    }
}
