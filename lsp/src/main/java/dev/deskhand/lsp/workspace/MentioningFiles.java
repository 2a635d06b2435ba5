package dev.deskhand.lsp.workspace;

import dev.deskhand.lsp.server.LanguageServerProcess;
import dev.deskhand.lsp.server.OpenDocument;
import dev.deskhand.lsp.source.SourceFile;
import dev.deskhand.lsp.source.SourceText;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Makes up for a missing project file, without which a server searches only the documents that it has open. */
final class MentioningFiles {
    private static final int MAX_OPENED = 40;
    private static final int MAX_SEARCHED = 5_000;

    private MentioningFiles() {}

    /** Opens the files that could be in the answer, or marks the answer incomplete if they are too many. */
    static void open(LspCall lsp, LanguageServerProcess server, OpenDocument anchor, Predicate<SourceText> mentions) {
        Optional<String> missing = server.missingProject(anchor, lsp.deadline());
        if (missing.isEmpty()) {
            return;
        }
        List<Path> sources = lsp.disk().files(server::isSource);
        List<Path> found = sources.stream()
                .limit(MAX_SEARCHED)
                .filter(file -> !Files.isSymbolicLink(file))
                .flatMap(file -> SourceFile.ifReadable(file).stream())
                .filter(file -> mentions.test(file.text()))
                .map(SourceFile::path)
                .limit(MAX_OPENED + 1)
                .toList();
        found.stream().limit(MAX_OPENED).forEach(file -> lsp.hold(server, file));
        if (found.size() > MAX_OPENED || sources.size() > MAX_SEARCHED) {
            lsp.gap("without " + missing.get() + ", " + server.name() + " searched only some of the files");
        }
    }
}
