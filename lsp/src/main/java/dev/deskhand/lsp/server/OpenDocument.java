package dev.deskhand.lsp.server;

import dev.deskhand.lsp.source.SourceFile;
import dev.deskhand.lsp.source.SourceText;
import java.nio.file.Path;
import org.eclipse.lsp4j.TextDocumentIdentifier;

/**
 * A file as a server has it open.
 *
 * @param revision changes whenever the file's diagnostics might: with its own text, and with any other file
 */
public record OpenDocument(SourceFile file, String uri, int version, long revision) {
    public Path path() {
        return file.path();
    }

    public SourceText text() {
        return file.text();
    }

    public TextDocumentIdentifier id() {
        return new TextDocumentIdentifier(uri);
    }
}
