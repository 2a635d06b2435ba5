package dev.deskhand.lsp.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.junit.jupiter.api.Test;

class PublishedDiagnosticsTest {
    private static final String URI = "file:///project/one.c";

    @Test
    void whatClangdSaysOnClosingAFileDoesNotPassForACleanCheckOfTheReopenedOne() {
        var publications = new PublishedDiagnostics(new ClangdDialect());
        publications.sent(URI, 2);

        publications.receive(new PublishDiagnosticsParams(URI, List.of()));
        assertThat(publications.current(URI)).isEmpty();

        publications.receive(new PublishDiagnosticsParams(URI, List.of(), 2));
        assertThat(publications.settled(URI)).isTrue();
    }
}
