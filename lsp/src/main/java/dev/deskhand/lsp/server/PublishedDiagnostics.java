package dev.deskhand.lsp.server;

import dev.deskhand.core.time.Deadline;
import dev.deskhand.lsp.source.FileUri;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.PublishDiagnosticsParams;

/** The diagnostics that a server published, and whether they speak of the text that it was last sent. */
final class PublishedDiagnostics {
    /** Without a version a publication may still be about the text before, so a newer one gets this long to follow. */
    private static final Duration QUIET = Duration.ofMillis(400);

    private record Published(List<Diagnostic> items, Deadline settles) {}

    private final LspDialect dialect;
    private final Map<String, Integer> openVersions = new HashMap<>();
    private final Map<String, Published> current = new HashMap<>();
    /** Publications that hold until the next one, whatever is opened, edited or closed. */
    private final Map<String, List<Diagnostic>> standing = new HashMap<>();

    PublishedDiagnostics(LspDialect dialect) {
        this.dialect = dialect;
    }

    synchronized void sent(String uri, int version) {
        openVersions.put(uri, version);
        current.remove(uri);
    }

    synchronized void closed(String uri) {
        openVersions.remove(uri);
        current.remove(uri);
    }

    synchronized void receive(PublishDiagnosticsParams published) {
        String uri = FileUri.canonical(published.getUri());
        List<Diagnostic> items = List.copyOf(published.getDiagnostics());
        if (dialect.publishesOnlyChanges()) {
            standing.compute(uri, (_, _) -> items.isEmpty() ? null : items);
        }
        Integer open = openVersions.get(uri);
        Integer version = published.getVersion();
        if (open != null && (version == null ? !dialect.numbersPublications() : version >= open)) {
            current.put(uri, new Published(items, Deadline.after(version == null ? QUIET : Duration.ZERO)));
        }
    }

    synchronized Optional<List<Diagnostic>> current(String uri) {
        return Optional.ofNullable(current.get(uri)).map(Published::items);
    }

    synchronized boolean settled(String uri) {
        Published published = current.get(uri);
        return published != null && published.settles().expired();
    }

    synchronized List<Diagnostic> standing(String uri) {
        return standing.getOrDefault(uri, List.of());
    }
}
